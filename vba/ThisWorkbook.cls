Option Explicit

Private WithEvents host As Application
Private justOpened As Boolean

Private Sub Workbook_Open()
    On Error Resume Next ' None of this is worth a failed load.
    FillWizard
    Set host = Application
    RelinkOpenWorkbooks
End Sub

Private Sub host_WorkbookOpen(ByVal Wb As Workbook)
    Relink Wb
    justOpened = True
End Sub

' After Enable Editing in Protected View, a workbook may not be ready until it is activated.
Private Sub host_WorkbookActivate(ByVal Wb As Workbook)
    If justOpened Then Relink Wb
    justOpened = False
End Sub

' MacroOptions refuses a hidden workbook, so the add-in stops being one for a moment.
Private Sub FillWizard()
    Dim wasUpdating As Boolean
    On Error Resume Next ' Whatever fails, the add-in must end up hidden and saved.
    Application.EnableCancelKey = xlDisabled
    wasUpdating = Application.ScreenUpdating
    Application.ScreenUpdating = False
    ThisWorkbook.IsAddin = False
    DescribeFunctions
    ThisWorkbook.IsAddin = True
    ThisWorkbook.Saved = True
    Application.ScreenUpdating = wasUpdating
    Application.EnableCancelKey = xlInterrupt
End Sub
