' Sends Python the cells and files' names that it asks for. Each function returns Python's next reply,
' and leaves in "offered" the areas that it sent.
Option Explicit
Option Private Module

Private Const RANGE_INPUT As Long = 8

' Zero unless the active sheet is a report.
Public Function CursorRow() As Long
    If IsReport(ActiveSheet) Then CursorRow = ActiveCell.Row
End Function

' A picked range is selected first, so that the same rules apply to it.
Public Function SelectionReply(ByVal picked As Range, ByRef offered As Collection) As Variant
    Dim packed As Variant, reason As String
    On Error GoTo Unreadable
    If Not picked Is Nothing Then
        picked.Worksheet.Parent.Activate
        picked.Worksheet.Activate
        picked.Select
    End If
    Set offered = SelectedAreas()
    packed = PackedSource(offered)
Send:
    On Error GoTo 0
    If Len(reason) = 0 Then
        SelectionReply = Ask("take_source", Array(packed))
    Else
        SelectionReply = Ask("no_source", Array(reason))
    End If
    Exit Function
Unreadable:
    If Err.Number = USER_INTERRUPT Then Err.Raise USER_INTERRUPT
    reason = Err.Description
    Resume Send
End Function

Public Function PickReply(ByVal prompt As String, ByRef offered As Collection) As Variant
    Dim picked As Range
    Application.EnableCancelKey = xlDisabled ' Esc belongs to the range box now.
    Set picked = PickedRange(prompt)
    Application.EnableCancelKey = xlErrorHandler
    If picked Is Nothing Then
        PickReply = Ask("cancel_pick", Array())
    Else
        PickReply = SelectionReply(picked, offered)
    End If
End Function

Private Function PickedRange(ByVal prompt As String) As Range
    On Error Resume Next ' Cancel gives False, which is no range.
    Set PickedRange = Application.InputBox(Prompt:=prompt, Title:="xlregress", Type:=RANGE_INPUT)
End Function

' The data of the active "report", with its recipe, or of the "last" analysis.
Public Function EarlierSourceReply(ByVal which As String, ByRef offered As Collection) As Variant
    If which = "report" Then
        Set offered = SourceOf(ActiveSheet)
        EarlierSourceReply = Ask("take_report", Array(RecipeOf(ActiveSheet), PackedSource(offered)))
    Else
        Set offered = LastSourceNow()
        EarlierSourceReply = Ask("take_source", Array(PackedSource(offered)))
    End If
End Function

' The active sheet's name, then each report whose recipe holds the wanted text.
Public Function ReportsReply(ByVal book As Workbook, ByVal wanted As String) As Variant
    Dim found() As Variant, sheet As Object
    ReDim found(0 To 0)
    found(0) = ""
    If Not book Is Nothing Then
        found(0) = book.ActiveSheet.Name
        For Each sheet In book.Worksheets
            If IsReport(sheet) Then
                If InStr(RecipeOf(sheet), wanted) > 0 Then
                    ReDim Preserve found(0 To UBound(found) + 1)
                    found(UBound(found)) = Array(sheet.Name, RecipeOf(sheet), PackedSource(SourceOf(sheet)))
                End If
            End If
        Next
    End If
    ReportsReply = Ask("take_reports", Array(found))
End Function

' Each row holds a sheet's name and the address of one area.
Public Function AreasReply(ByVal wanted As Variant, ByRef offered As Collection) As Variant
    Dim i As Long
    Set offered = New Collection
    For i = 0 To UBound(wanted, 1)
        offered.Add ActiveWorkbook.Worksheets(wanted(i, 0)).Range(wanted(i, 1))
    Next
    AreasReply = Ask("take_source", Array(PackedSource(offered)))
End Function

' Each row holds a sheet's name, and either an address that Python has checked or a defined name.
Public Function LookupReply(ByVal wanted As Variant) As Variant
    Dim found() As Variant, i As Long
    ReDim found(0 To UBound(wanted, 1))
    For i = 0 To UBound(wanted, 1)
        found(i) = CellsAt(wanted(i, 0), wanted(i, 1), wanted(i, 2))
    Next
    LookupReply = Ask("take_cells", Array(found))
End Function

' Empty if there are no such cells.
Private Function CellsAt(ByVal sheetName As String, ByVal address As String, ByVal definedName As String) As Variant
    Dim sheet As Worksheet, target As Range, area As Range, areas As New Collection
    On Error GoTo Missing
    If Len(sheetName) = 0 Then Set sheet = ActiveSheet Else Set sheet = ActiveWorkbook.Worksheets(sheetName)
    If Len(address) > 0 Then
        Set target = sheet.Range(address)
    Else
        Set target = NamedRange(sheet, definedName)
        If target Is Nothing Then Set target = NamedRange(ActiveWorkbook, definedName)
    End If
    For Each area In target.Areas
        areas.Add area
    Next
    CellsAt = PackedSource(areas)
Missing:
End Function

Public Function WorkbooksReply() As Variant
    Dim book As Workbook, active As String, unsaved As String
    If Not ActiveWorkbook Is Nothing Then active = ActiveWorkbook.FullName
    For Each book In Application.Workbooks
        If Not book.Saved Then unsaved = unsaved & book.Name & vbLf
    Next
    WorkbooksReply = Ask("take_workbooks", Array(active, unsaved))
End Function

' With no filter, which Windows and the Mac would want written differently.
Public Function BrowseReply() As Variant
    Dim chosen As Variant
    Application.EnableCancelKey = xlDisabled ' Esc belongs to the file box now.
    chosen = Application.GetOpenFilename()
    Application.EnableCancelKey = xlErrorHandler
    If VarType(chosen) <> vbString Then chosen = ""
    BrowseReply = Ask("take_file", Array(chosen))
End Function
