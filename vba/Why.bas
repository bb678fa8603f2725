' XLR_WHY. It runs the cell's formula again, and listens for the first function that fails.
Option Explicit
Option Private Module

Private Const LONGEST_EVALUATED As Long = 255
Private Const MOST_NOTES As Long = 10000
Private Const SPILL_ERROR As Long = 2045

Private listening As Boolean
Private heard As String
' The last failure in each cell whose formula cannot be run again, as Array(formula, error, message).
Private notes As Collection

Public Function Explanation(ByVal target As Variant) As String
    If listening Then Exit Function
    Explanation = "Give XLR_WHY one cell, as in =XLR_WHY(E2)."
    If TypeName(target) <> "Range" Then Exit Function
    On Error GoTo Failed
    Explanation = Reason(FormulaCell(target.Cells(1, 1)))
    Exit Function
Failed:
    listening = False
    Explanation = "Excel would not show or run that formula. If the sheet is protected, unprotect it."
End Function

Public Sub NoteFailure(ByVal errorNumber As Long, ByVal message As String)
    Dim cell As Range
    If listening Then
        If Len(heard) = 0 Then heard = message
        Exit Sub
    End If
    On Error GoTo Skipped ' A protected sheet may hide the formula.
    If TypeName(Application.Caller) <> "Range" Then Exit Sub
    Set cell = Application.Caller.Cells(1, 1)
    If CanRunAgain(cell.Formula) Then Exit Sub
    If notes Is Nothing Then Set notes = New Collection
    If notes.Count >= MOST_NOTES Then Set notes = New Collection
    If IsArray(NoteOn(cell)) Then notes.Remove cell.Address(External:=True)
    notes.Add Array(cell.Formula, errorNumber, message), cell.Address(External:=True)
Skipped:
End Sub

' Late bound, since Excel before 2021 has no spills.
Private Function FormulaCell(ByVal cell As Object) As Range
    Set FormulaCell = cell
    On Error GoTo NoSpills
    If cell.HasSpill Then Set FormulaCell = cell.SpillParent
NoSpills:
End Function

Private Function Reason(ByVal cell As Range) As String
    Dim place As String, shown As Long, failure As String, worksNow As Boolean
    place = cell.Address(False, False)
    If IsError(cell.Value2) Then shown = CLng(cell.Value2)
    If Not cell.HasFormula Then
        Reason = place & " has no formula." & IIf(shown = 0, "", " Its error was typed or pasted in.")
        Exit Function
    End If
    If CanRunAgain(cell.Formula) Then
        failure = FailureOnRunning(cell, worksNow)
    Else
        failure = NotedFailure(cell, shown)
    End If

    If shown = SPILL_ERROR And Len(failure) = 0 Then
        Reason = "The result of " & place & " needs several cells. Clear those below it and to its right, move it out of any table, or pick one value with INDEX."
    ElseIf shown = 0 Then
        Reason = place & " shows no error." & IIf(Len(failure) = 0, "", " Its formula hides one: " & failure)
    ElseIf Len(failure) > 0 Then
        Reason = failure
    ElseIf shown = xlErrName And InStr(1, cell.Formula, ThisWorkbook.Name, vbTextCompare) > 0 Then
        Reason = place & " uses another computer's copy of xlregress. Unprotect any protected sheets, then save the workbook and open it again."
    ElseIf worksNow Then
        Reason = "The formula in " & place & " works when run again. Select the cell and press F2, then Enter."
    ElseIf shown = xlErrName Then
        Reason = "Excel does not know a name in " & place & ". Check the spelling, and put words such as ""r2"" in double quotes."
    ElseIf CanRunAgain(cell.Formula) Then
        Reason = "The error in " & place & " is not from an xlregress function. Try Formulas > Error Checking."
    Else
        Reason = "No xlregress function has failed in " & place & " since Excel started. Select the cell and press F2, then Enter. If this message stays, the error is from another part of the formula."
    End If
End Function

' Evaluate does not know whose formula it has, which a table's [@column] and ROW() depend on.
Private Function CanRunAgain(ByVal formula As String) As Boolean
    CanRunAgain = Len(formula) <= LONGEST_EVALUATED And InStr(formula, "[") = 0 And InStr(formula, "ROW()") = 0 And InStr(formula, "COLUMN()") = 0
End Function

Private Function FailureOnRunning(ByVal cell As Range, ByRef works As Boolean) As String
    Dim result As Variant
    heard = ""
    listening = True
    result = cell.Worksheet.Evaluate(cell.Formula)
    listening = False
    works = Not HoldsError(result)
    FailureOnRunning = heard
End Function

Private Function HoldsError(ByVal result As Variant) As Boolean
    Dim entry As Variant
    If Not IsArray(result) Then
        HoldsError = IsError(result)
        Exit Function
    End If
    For Each entry In result
        If IsError(entry) Then HoldsError = True
    Next
End Function

' A note outlives its failure, so it counts only while the cell has the same formula and error.
Private Function NotedFailure(ByVal cell As Range, ByVal shown As Long) As String
    Dim note As Variant
    note = NoteOn(cell)
    If Not IsArray(note) Then Exit Function
    If note(0) = cell.Formula And note(1) = shown Then NotedFailure = note(2)
End Function

Private Function NoteOn(ByVal cell As Range) As Variant
    On Error Resume Next ' There may be none.
    NoteOn = notes.Item(cell.Address(External:=True))
End Function
