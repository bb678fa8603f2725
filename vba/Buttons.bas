' The ribbon's buttons that run no analysis.
Option Explicit

Private Const MOST_NAMED As Long = 12

Public Sub XlregressHelp(ByVal control As Object)
    ShowHelp control.Tag, ""
End Sub

Public Sub XlregressHelpHere(ByVal control As Object)
    Dim recipe As String
    If IsReport(ActiveSheet) Then recipe = RecipeOf(ActiveSheet)
    ShowHelp control.Tag, recipe
End Sub

Private Sub ShowHelp(ByVal topic As String, ByVal recipe As String)
    On Error GoTo Failed
    ForgetFailedStart
    Answer "help", Array(topic, recipe)
    Exit Sub
Failed:
    MsgBox Err.Description, vbExclamation, "xlregress"
End Sub

' A workbook made from a template is a new, unsaved copy.
Public Sub XlregressExample(ByVal control As Object)
    If WorkIsUnderWay() Then Exit Sub
    On Error GoTo Failed
    ForgetFailedStart
    Workbooks.Add AnswerText("example", Array(control.Tag))
    Ask "finish", Array()
    Exit Sub
Failed:
    MsgBox Err.Description, vbExclamation, "xlregress"
End Sub

Public Sub XlregressDeleteReports(ByVal control As Object)
    Dim book As Workbook, sheet As Object, doomed As New Collection, listing As String, othersShow As Boolean
    If WorkIsUnderWay() Then Exit Sub
    Set book = ActiveWorkbook
    If Not book Is Nothing Then
        For Each sheet In book.Sheets
            If sheet.Visible <> xlSheetVisible Then
                ' What the user cannot see, they have not agreed to lose.
            ElseIf IsReport(sheet) Then
                doomed.Add sheet
                If doomed.Count <= MOST_NAMED Then listing = listing & vbLf & sheet.Name
            Else
                othersShow = True
            End If
        Next
    End If
    If doomed.Count > MOST_NAMED Then listing = listing & vbLf & "and " & (doomed.Count - MOST_NAMED) & " more"
    If doomed.Count = 0 Then
        MsgBox "This workbook has no xlregress reports.", vbInformation, "xlregress"
    ElseIf book.ProtectStructure Then
        MsgBox "The structure of this workbook is protected (Review > Protect Workbook).", vbExclamation, "xlregress"
    ElseIf MsgBox("Delete these reports, with anything that you added to them? This cannot be undone." & vbLf & listing, vbYesNo + vbDefaultButton2 + vbQuestion, "xlregress") = vbYes Then
        DeleteSheets doomed, book, othersShow
    End If
End Sub

Private Sub DeleteSheets(ByVal doomed As Collection, ByVal book As Workbook, ByVal othersShow As Boolean)
    Dim sheet As Object, hadAlerts As Boolean
    hadAlerts = Application.DisplayAlerts
    On Error GoTo Restore
    Application.DisplayAlerts = False
    If Not othersShow Then book.Worksheets.Add ' A workbook must keep one visible sheet.
    For Each sheet In doomed
        sheet.Delete
    Next
Restore:
    Application.DisplayAlerts = hadAlerts
    If Err.Number <> 0 Then MsgBox Err.Description, vbExclamation, "xlregress"
End Sub
