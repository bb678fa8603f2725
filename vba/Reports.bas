' Copies the sheet that Python wrote into the user's workbook.
Option Explicit
Option Private Module

' The hidden first row of a report, as report/stamp.py writes it.
Private Const MARKER As String = "xlregress report"

Public Function IsReport(ByVal sheet As Object) As Boolean
    Dim mark As Variant
    If TypeName(sheet) <> "Worksheet" Then Exit Function
    mark = sheet.Cells(1, 1).Value2
    If VarType(mark) = vbString Then IsReport = (mark = MARKER)
End Function

Public Function RecipeOf(ByVal report As Worksheet) As String
    Dim text As String, c As Long
    c = 2
    Do While VarType(report.Cells(1, c).Value2) = vbString
        text = text & report.Cells(1, c).Value2
        c = c + 1
    Loop
    RecipeOf = text
End Function

' Returns what the user has to be told, if anything. Excel gives the copy a name that is free.
Public Function InsertReport(ByVal path As String, ByVal book As Workbook, ByVal source As Collection) As String
    Dim wasUpdating As Boolean, hadEvents As Boolean, hadAlerts As Boolean
    Dim written As Workbook, report As Worksheet, message As String
    wasUpdating = Application.ScreenUpdating
    hadEvents = Application.EnableEvents
    hadAlerts = Application.DisplayAlerts
    On Error GoTo Failed
    Application.ScreenUpdating = False
    Application.EnableEvents = False
    Application.DisplayAlerts = False

    Set written = Workbooks.Open(Filename:=path, UpdateLinks:=0, ReadOnly:=True, AddToMru:=False)
    message = Obstacle(book)
    If book Is Nothing Or Len(message) > 0 Then
        written.Worksheets(1).Copy
        Set report = ActiveWorkbook.Worksheets(1)
        If Not book Is Nothing Then report.Parent.Date1904 = book.Date1904
    Else
        written.Worksheets(1).Copy After:=book.Sheets(book.Sheets.Count)
        Set report = book.ActiveSheet
        NameSource report, source
    End If
    BreakLinkTo written, report.Parent

Restore:
    On Error Resume Next
    If Not written Is Nothing Then written.Close SaveChanges:=False
    Application.DisplayAlerts = hadAlerts
    Application.EnableEvents = hadEvents
    Application.ScreenUpdating = wasUpdating
    If Not report Is Nothing Then
        report.Parent.Activate
        report.Activate
    End If
    InsertReport = message
    Exit Function
Failed:
    message = "Excel could not add the report. " & Err.Description
    Resume Restore
End Function

Private Function Obstacle(ByVal book As Workbook) As String
    Const ELSEWHERE As String = "The report is in a new workbook, because "
    If book Is Nothing Then Exit Function
    If book.ProtectStructure Then
        Obstacle = ELSEWHERE & "the structure of " & book.Name & " is protected (Review > Protect Workbook)."
    ElseIf book.Excel8CompatibilityMode Then
        Obstacle = ELSEWHERE & book.Name & " is in the old .xls format. Save it as .xlsx and reopen it to keep reports beside the data."
    ElseIf IsTextFile(book) Then
        Obstacle = ELSEWHERE & book.Name & " is a text file, which holds one sheet. Save it as .xlsx to keep reports beside the data."
    End If
End Function

' Saving one writes only the active sheet, so a report would take the place of the data.
Private Function IsTextFile(ByVal book As Workbook) As Boolean
    Select Case LCase$(Right$(book.Name, 4))
        Case ".csv", ".tsv", ".txt", ".prn"
            IsTextFile = True
    End Select
End Function

' The charts should follow their data into the copy. If one did not, it keeps its values.
Private Sub BreakLinkTo(ByVal written As Workbook, ByVal book As Workbook)
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        If Right$(link, Len(written.Name)) = written.Name Then book.BreakLink link, xlLinkTypeExcelLinks
    Next
End Sub
