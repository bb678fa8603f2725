' Which cells the user means by what is selected.
Option Explicit
Option Private Module

Private Const NO_REGION As Long = vbObjectError + 516

Public Function BlockIsSelected() As Boolean
    If TypeName(Selection) = "Range" Then BlockIsSelected = Selection.Address <> Selection.Cells(1, 1).MergeArea.Address
End Function

' The areas that the selection stands for. There are none unless cells are selected.
Public Function SelectedAreas() As Collection
    Dim chosen As New Collection, area As Range
    Set SelectedAreas = chosen
    If ActiveWorkbook Is Nothing Then Exit Function
    If TypeName(Selection) <> "Range" Then Exit Function
    Set area = Selection
    If BlockIsSelected() Then
        For Each area In Selection.Areas
            chosen.Add FittedToTable(area)
        Next
    ElseIf Not TableAt(area) Is Nothing Then
        chosen.Add FittedToTable(TableAt(area).Range)
    ElseIf area.Worksheet.ProtectContents Then
        Err.Raise NO_REGION, "xlregress", "On a protected sheet Excel cannot find the data around one cell. Select all of the data and try again."
    Else
        chosen.Add AcrossBlankRows(area.CurrentRegion)
    End If
End Function

' Excel's current region stops at a blank row, where a table may well carry on.
Private Function AcrossBlankRows(ByVal region As Range) As Range
    Dim upper As Range, lower As Range, beyond As Range
    Set upper = region
    Set lower = region
    Do While upper.Row > 2
        If Not HasFigures(upper.Resize(1)) Then Exit Do
        Set beyond = region.Worksheet.Cells(upper.Row - 2, region.Column).CurrentRegion
        If Not CarriesOn(beyond, upper) Then Exit Do
        Set upper = beyond
    Loop
    Do While BottomOf(lower) + 2 <= region.Worksheet.Rows.Count
        Set beyond = region.Worksheet.Cells(BottomOf(lower) + 2, region.Column).CurrentRegion
        If Not CarriesOn(lower, beyond) Then Exit Do
        Set lower = beyond
    Loop
    Set AcrossBlankRows = upper.Resize(BottomOf(lower) - upper.Row + 1)
End Function

' A row with only words or years may head a table of its own.
Private Function HasFigures(ByVal strip As Range) As Boolean
    Dim cell As Range
    For Each cell In strip.Cells
        If VarType(cell.Value2) = vbDouble Then
            If cell.Value2 < 1900 Or cell.Value2 > 2100 Then HasFigures = True
        End If
    Next
End Function

' In the same columns. Formulas that begin under typed values are results, such as an average.
Private Function CarriesOn(ByVal upper As Range, ByVal lower As Range) As Boolean
    Dim c As Long
    If lower.Row <> BottomOf(upper) + 2 Or lower.Column <> upper.Column Or RightOf(lower) <> RightOf(upper) Then Exit Function
    If Not TableAt(upper) Is Nothing Or Not TableAt(lower) Is Nothing Then Exit Function
    If HasFigures(upper.Resize(1).Offset(upper.Rows.Count - 1, 0)) And Not HasFigures(lower.Resize(1)) Then Exit Function
    For c = 1 To lower.Columns.Count
        If lower.Cells(1, c).HasFormula And Not upper.Cells(upper.Rows.Count, c).HasFormula Then Exit Function
    Next
    CarriesOn = Application.WorksheetFunction.CountA(upper) > 0 And Application.WorksheetFunction.CountA(lower) > 0
End Function

Public Function TableAt(ByVal area As Range) As Object
    Set TableAt = area.Cells(1, 1).ListObject
End Function

' In a table, an area gains the header just above it and loses the totals row.
Private Function FittedToTable(ByVal area As Range) As Range
    Dim table As Object, firstRow As Long, lastRow As Long
    firstRow = area.Row
    lastRow = BottomOf(area)
    Set table = TableAt(area)
    If Not table Is Nothing Then
        If table.ShowHeaders And firstRow = table.Range.Row + 1 Then firstRow = firstRow - 1
        If table.ShowTotals And lastRow > firstRow And lastRow = BottomOf(table.Range) Then lastRow = lastRow - 1
    End If
    Set FittedToTable = area.Worksheet.Cells(firstRow, area.Column).Resize(lastRow - firstRow + 1, area.Columns.Count)
End Function

Public Function BottomOf(ByVal area As Range) As Long
    BottomOf = area.Row + area.Rows.Count - 1
End Function

Public Function RightOf(ByVal area As Range) As Long
    RightOf = area.Column + area.Columns.Count - 1
End Function
