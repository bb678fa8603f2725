' Copies the sheet that Python wrote into the user's workbook.
Option Explicit
Option Private Module

Private Const SOURCE_NAME As String = "xlregress_source_"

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
    End If
End Function

' Names follow inserted rows and renamed sheets, which the addresses in the recipe cannot.
Private Sub NameSource(ByVal report As Worksheet, ByVal source As Collection)
    Dim area As Range, i As Long
    For i = 1 To source.Count
        Set area = source(i)
        report.Names.Add Name:=SOURCE_NAME & i, RefersTo:="='" & Replace(area.Worksheet.Name, "'", "''") & "'!" & area.Address, Visible:=False
    Next
End Sub

' The charts should follow their data into the copy. If one did not, it keeps its values.
Private Sub BreakLinkTo(ByVal written As Workbook, ByVal book As Workbook)
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        If Right$(link, Len(written.Name)) = written.Name Then book.BreakLink link, xlLinkTypeExcelLinks
    Next
End Sub
