' Turns ranges into the plain values that Python reads. It only ever reads cells.
' An area travels as Array(values, sheet, top, left, date columns, hidden rows, 1904 dates, strays).
Option Explicit
Option Private Module

Private Const TOO_LARGE As Long = vbObjectError + 514
Private Const NOT_CALCULATED As Long = vbObjectError + 515

' Where whole columns and whole rows are cut. One request cuts all its ranges at the same
' place, so that Y and X stay aligned even when they are on different sheets.
Private Type Extent
    lastRow As Long
    lastColumn As Long
End Type

Public Function PackedArguments(ByRef arguments As Variant) As Variant
    Dim packed() As Variant, used As Extent, i As Long
    ReDim packed(0 To UBound(arguments))
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then Widen used, arguments(i).Areas, False
    Next
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then RequireWithinLimit arguments(i).Areas, used
    Next
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then
            packed(i) = PackedAreas(arguments(i).Areas, used, False)
        ElseIf IsArray(arguments(i)) Then
            packed(i) = Array(Array(arguments(i), "", 1, 1, "", ""))
        Else
            packed(i) = arguments(i)
        End If
    Next
    PackedArguments = packed
End Function

Public Function PackedSource(ByVal source As Collection) As Variant
    Dim used As Extent
    If source.Count = 0 Then Exit Function
    Widen used, source, True
    RequireWithinLimit source, used
    PackedSource = PackedAreas(source, used, True)
End Function

Private Sub Widen(ByRef used As Extent, ByVal areas As Object, ByVal forReport As Boolean)
    Dim area As Range, last As Long
    For Each area In areas
        If BottomOf(area) = area.Worksheet.Rows.Count Then
            last = area.Row + DataLength(area, area.Rows.Count, True, forReport) - 1
            If last > used.lastRow Then used.lastRow = last
        End If
        If RightOf(area) = area.Worksheet.Columns.Count Then
            last = area.Column + DataLength(area, area.Columns.Count, False, forReport) - 1
            If last > used.lastColumn Then used.lastColumn = last
        End If
    Next
End Sub

' Strays are a few cells beyond a wide gap, as data/files/survey.py finds them in a file.
' A report can say that it left them out. A function cannot, so it takes every cell.
Private Function DataLength(ByVal area As Range, ByVal length As Long, ByVal downwards As Boolean, ByVal forReport As Boolean) As Long
    Dim gap As Long, last As Long, before As Long, beyond As Double
    gap = IIf(downwards, FAR_ROWS, FAR_COLUMNS)
    last = FilledLength(area, length, downwards)
    DataLength = last
    Do While forReport And last > gap
        before = FilledLength(area, last - 1, downwards)
        beyond = FilledIn(area, before, length, downwards)
        If beyond > MOST_STRAYS Or beyond >= FilledIn(area, 0, before, downwards) Then Exit Do
        If last - before > gap Then DataLength = before
        last = before
    Loop
End Function

' By bisection. UsedRange would grow with a function's own spill, and End skips hidden rows.
Private Function FilledLength(ByVal area As Range, ByVal length As Long, ByVal downwards As Boolean) As Long
    Dim low As Long, high As Long, middle As Long
    low = 1
    high = length
    Do While low < high
        middle = (low + high) \ 2
        If FilledIn(area, middle, high, downwards) = 0 Then high = middle Else low = middle + 1
    Loop
    FilledLength = low
End Function

' How many cells are filled in the rows, or columns, after the first "skipped" and up to "last".
Private Function FilledIn(ByVal area As Range, ByVal skipped As Long, ByVal last As Long, ByVal downwards As Boolean) As Double
    If downwards Then
        FilledIn = Application.WorksheetFunction.CountA(area.Resize(last - skipped).Offset(skipped, 0))
    Else
        FilledIn = Application.WorksheetFunction.CountA(area.Resize(, last - skipped).Offset(0, skipped))
    End If
End Function

Private Function Trimmed(ByVal area As Range, ByRef used As Extent) As Range
    Dim rowCount As Long, columnCount As Long
    rowCount = area.Rows.Count
    columnCount = area.Columns.Count
    If BottomOf(area) = area.Worksheet.Rows.Count Then rowCount = used.lastRow - area.Row + 1
    If RightOf(area) = area.Worksheet.Columns.Count Then columnCount = used.lastColumn - area.Column + 1
    Set Trimmed = area.Resize(rowCount, columnCount)
End Function

Private Sub RequireWithinLimit(ByVal areas As Object, ByRef used As Extent)
    Dim area As Range, cut As Range, cellCount As Double
    For Each area In areas
        Set cut = Trimmed(area, used)
        cellCount = cellCount + CDbl(cut.Rows.Count) * cut.Columns.Count
        If cellCount > MAX_CELLS Then Err.Raise TOO_LARGE, "xlregress", "With " & cut.Address(False, False) & " the range has more than " & Format$(MAX_CELLS, "#,##0") & " cells, which is the limit. Select only the data."
    Next
End Sub

Private Function PackedAreas(ByVal areas As Object, ByRef used As Extent, ByVal forReport As Boolean) As Variant
    Dim packed() As Variant, area As Range, values As Variant, strays As Double, in1904 As Boolean, i As Long
    ReDim packed(0 To areas.Count - 1)
    For i = 1 To areas.Count
        Set area = Trimmed(areas.Item(i), used)
        values = GridOf(area)
        in1904 = area.Worksheet.Parent.Date1904
        If forReport Then
            BlankTotals area, values
            strays = Application.WorksheetFunction.CountA(areas.Item(i)) - Application.WorksheetFunction.CountA(area)
            packed(i - 1) = Array(values, area.Worksheet.Name, area.Row, area.Column, DateColumns(area, values), HiddenRows(area), in1904, strays)
        Else
            RequireCalculated area, values
            packed(i - 1) = AreaOrToken(area.Address(External:=True) & in1904, values, Array(values, area.Worksheet.Name, area.Row, area.Column, "", "", in1904))
        End If
    Next
    PackedAreas = packed
End Function

Private Function GridOf(ByVal area As Range) As Variant
    Dim oneCell(1 To 1, 1 To 1) As Variant
    If area.Rows.Count > 1 Or area.Columns.Count > 1 Then
        GridOf = area.Value2
    Else
        oneCell(1, 1) = area.Value2
        GridOf = oneCell
    End If
End Function

' In the copy only. Python could not tell every totals row: it may mix counts with filtered means.
Private Sub BlankTotals(ByVal area As Range, ByRef values As Variant)
    Dim table As Object, r As Long, c As Long
    For Each table In area.Worksheet.ListObjects
        r = BottomOf(table.Range) - area.Row + 1
        If table.ShowTotals And r >= 1 And r <= UBound(values, 1) Then
            For c = table.Range.Column - area.Column + 1 To RightOf(table.Range) - area.Column + 1
                If c >= 1 And c <= UBound(values, 2) Then values(r, c) = Empty
            Next
        End If
    Next
End Sub

' Excel may call a function before its inputs are calculated. They are Empty then, and it calls again.
Private Sub RequireCalculated(ByVal area As Range, ByRef values As Variant)
    Dim anyFormula As Variant, r As Long, c As Long
    anyFormula = area.HasFormula
    If IsNull(anyFormula) Then anyFormula = True
    If Not anyFormula Then Exit Sub
    For c = 1 To UBound(values, 2)
        For r = 1 To UBound(values, 1)
            If IsEmpty(values(r, c)) Then
                If area.Cells(r, c).HasFormula Then Err.Raise NOT_CALCULATED, "xlregress", "An input is not calculated yet."
            End If
        Next
    Next
End Sub

' A "1" or "0" for each column, judged by a number from its middle, clear of titles and totals.
Private Function DateColumns(ByVal area As Range, ByRef values As Variant) As String
    Dim flags As String, flag As String, rowCount As Long, tried As Long, r As Long, c As Long
    rowCount = UBound(values, 1)
    For c = 1 To UBound(values, 2)
        flag = "0"
        For tried = 0 To rowCount - 1
            r = (rowCount \ 2 + tried) Mod rowCount + 1
            If VarType(values(r, c)) = vbDouble Then
                If ShowsDate(area.Cells(r, c)) Then flag = "1"
                Exit For
            End If
        Next
        flags = flags & flag
    Next
    DateColumns = flags
End Function

Private Function ShowsDate(ByVal cell As Range) As Boolean
    On Error Resume Next ' Value overflows on a number too large for its date or currency format.
    ShowsDate = VarType(cell.Value) = vbDate
End Function

' A "1" or "0" for each row.
Private Function HiddenRows(ByVal area As Range) As String
    Dim flags() As String, sheet As Worksheet, r As Long
    ReDim flags(area.Row To BottomOf(area))
    Set sheet = area.Worksheet
    For r = LBound(flags) To UBound(flags)
        flags(r) = IIf(sheet.Rows(r).Hidden, "1", "0")
    Next
    HiddenRows = Join(flags, "")
End Function
