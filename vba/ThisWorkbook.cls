Option Explicit

' MacroOptions refuses a hidden workbook, so the add-in stops being one for a moment.
Private Sub Workbook_Open()
    Dim wasUpdating As Boolean
    On Error Resume Next ' The wizard's text is never worth a failed load.
    wasUpdating = Application.ScreenUpdating
    Application.ScreenUpdating = False
    ThisWorkbook.IsAddin = False
    DescribeFunctions
    ThisWorkbook.IsAddin = True
    ThisWorkbook.Saved = True
    Application.ScreenUpdating = wasUpdating
End Sub
