' Remembers where a report's data are, and finds them again.
Option Explicit
Option Private Module

Private Const SOURCE_NAME As String = "xlregress_source_"
Private Const WHOLE_NAME As String = "xlregress_whole_table"

Private lastSource As Collection
Private lastWasWhole As Boolean

' Names follow inserted rows and renamed sheets, which the addresses in the recipe cannot.
Public Sub NameSource(ByVal report As Worksheet, ByVal source As Collection)
    Dim area As Range, i As Long
    For i = 1 To source.Count
        Set area = source(i)
        report.Names.Add Name:=SOURCE_NAME & i, RefersTo:="='" & Replace(area.Worksheet.Name, "'", "''") & "'!" & area.Address, Visible:=False
    Next
    If IsWholeTable(source) Then report.Names.Add Name:=WHOLE_NAME, RefersTo:="=1", Visible:=False
End Sub

' No areas if the report never had any, or if one of them has been deleted.
Public Function SourceOf(ByVal report As Worksheet) As Collection
    Dim areas As New Collection, area As Range
    Set SourceOf = New Collection
    Do While Not NameIn(report, SOURCE_NAME & (areas.Count + 1)) Is Nothing
        Set area = NamedRange(report, SOURCE_NAME & (areas.Count + 1))
        If area Is Nothing Then Exit Function
        areas.Add area
    Loop
    If NameIn(report, WHOLE_NAME) Is Nothing Then Set SourceOf = areas Else Set SourceOf = Grown(areas)
End Function

Public Sub KeepAsLastSource(ByVal source As Collection)
    Set lastSource = source
    lastWasWhole = IsWholeTable(source)
End Sub

' No areas unless they still exist, in the active workbook.
Public Function LastSourceNow() As Collection
    Set LastSourceNow = New Collection
    If Not LastSourceIsHere() Then Exit Function
    If lastWasWhole Then Set LastSourceNow = Grown(lastSource) Else Set LastSourceNow = lastSource
End Function

Public Function CursorIsInLastSource() As Boolean
    Dim area As Range
    If TypeName(ActiveSheet) <> "Worksheet" Or Not LastSourceIsHere() Then Exit Function
    For Each area In lastSource
        If area.Worksheet.Name = ActiveSheet.Name Then
            If Not Application.Intersect(area, ActiveCell) Is Nothing Then CursorIsInLastSource = True
        End If
    Next
End Function

' The owner is a workbook or a sheet. Nothing if it has no such name, or the name has no cells.
Public Function NamedRange(ByVal owner As Object, ByVal text As String) As Range
    On Error Resume Next
    Set NamedRange = owner.Names(text).RefersToRange
End Function

Private Function NameIn(ByVal owner As Object, ByVal text As String) As Object
    On Error Resume Next
    Set NameIn = owner.Names(text)
End Function

Private Function LastSourceIsHere() As Boolean
    Dim area As Range
    If lastSource Is Nothing Then Exit Function
    On Error GoTo Gone ' A range raises an error once it is deleted or its workbook is closed.
    For Each area In lastSource
        If area.Worksheet.Parent.Name <> ActiveWorkbook.Name Or Len(area.Address) = 0 Then Exit Function
    Next
    LastSourceIsHere = True
Gone:
End Function

' With no data just below it and no numbers just above. A part of a table must stay that part.
Private Function IsWholeTable(ByVal source As Collection) As Boolean
    Dim area As Range
    For Each area In source
        If area.Row > 1 Then
            If Application.WorksheetFunction.Count(area.Resize(1).Offset(-1, 0)) > 0 Then Exit Function
        End If
    Next
    IsWholeTable = source.Count > 0 And Not HasDataBelow(source, 1)
End Function

Private Function Grown(ByVal source As Collection) As Collection
    Dim areas As New Collection, area As Range, extra As Long
    Do While HasDataBelow(source, extra + 1)
        extra = extra + 1
    Loop
    For Each area In source
        areas.Add area.Resize(area.Rows.Count + extra)
    Next
    Set Grown = areas
End Function

Private Function HasDataBelow(ByVal source As Collection, ByVal distance As Long) As Boolean
    Dim area As Range, below As Range, found As Boolean
    For Each area In source
        If BottomOf(area) + distance > area.Worksheet.Rows.Count Then Exit Function
        Set below = area.Resize(1).Offset(area.Rows.Count - 1 + distance, 0)
        If IsTotalsRow(below) Then Exit Function
        If Application.WorksheetFunction.CountA(below) > 0 Then found = True
    Next
    HasDataBelow = found
End Function

Private Function IsTotalsRow(ByVal strip As Range) As Boolean
    Dim table As Object
    Set table = TableAt(strip)
    If table Is Nothing Then Exit Function
    IsTotalsRow = table.ShowTotals And strip.Row = BottomOf(table.Range)
End Function
