' The ribbon can be clicked while long work shows its progress.
Option Explicit
Option Private Module

' A time, not a flag: if Excel halted the macro, a flag would keep the ribbon dead until it closed.
Private shownAt As Date
Private Const LAPSE_SECONDS As Long = 10

Public Sub ShowProgress(ByVal text As String)
    Application.StatusBar = text
    shownAt = Now
    DoEvents
End Sub

Public Sub EndProgress()
    shownAt = 0
End Sub

Public Function WorkIsUnderWay() As Boolean
    WorkIsUnderWay = Abs(Now - shownAt) * 86400 <= LAPSE_SECONDS
End Function
