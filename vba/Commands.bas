' From a click on the ribbon to a report. Python decides each step; this module takes it.
Option Explicit

Public Sub XlregressRibbonClick(ByVal control As Object)
    XlregressRun control.Tag
End Sub

Public Sub XlregressRun(ByVal analysis As String)
    Dim statusBefore As Variant, message As String
    statusBefore = Application.StatusBar
    message = Converse(analysis)
    On Error Resume Next ' Nothing may get in the way of tidying up.
    Application.EnableCancelKey = xlDisabled
    Ask "finish", Array()
    Application.StatusBar = statusBefore
    If Len(message) > 0 Then MsgBox message, vbExclamation, "xlregress"
    Application.EnableCancelKey = xlInterrupt
End Sub

' Returns what the user has to be told, if anything.
Private Function Converse(ByVal analysis As String) As String
    Dim book As Workbook, source As Collection, reply As Variant, grid As Variant
    On Error GoTo Failed
    Application.EnableCancelKey = xlErrorHandler
    Set book = ActiveWorkbook
    Set source = New Collection
    ForgetFailedStart
    Application.StatusBar = "xlregress: starting..."
    reply = Ask("begin", Array(analysis, DecimalMark()))
    Do
        grid = reply(1)
        Select Case reply(0)
            Case STATUS_SELECTION
                Application.StatusBar = grid(0, 0)
                Set source = SelectedAreas()
                reply = Ask("take_source", Array(PackedSource(source)))
            Case STATUS_DIALOG
                Application.StatusBar = False
                Application.EnableCancelKey = xlDisabled ' Esc belongs to the dialog now.
                reply = DialogReply(grid)
                Application.EnableCancelKey = xlErrorHandler
            Case STATUS_WORKING
                Application.StatusBar = grid(0, 0)
                DoEvents
                reply = Ask("poll", Array())
            Case STATUS_REPORT
                Application.EnableCancelKey = xlDisabled
                Converse = InsertReport(grid(0, 0), book, source)
                Exit Function
            Case Else
                Converse = grid(0, 0)
                Exit Function
        End Select
    Loop
Failed:
    If Err.Number <> USER_INTERRUPT Then Converse = Err.Description
End Function

Private Function DialogReply(ByVal description As Variant) As Variant
    DialogReply = AnalysisForm.ReplyAfter(description)
    Unload AnalysisForm
End Function

Private Function DecimalMark() As String
    If Application.UseSystemSeparators Then
        DecimalMark = Application.International(xlDecimalSeparator)
    Else
        DecimalMark = Application.DecimalSeparator
    End If
End Function
