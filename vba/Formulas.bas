' What every generated worksheet function calls.
Option Explicit
Option Private Module

' An omitted argument travels as Empty, like a blank cell.
Public Function OrBlank(Optional ByRef argument As Variant) As Variant
    If IsObject(argument) Then
        Set OrBlank = argument
    ElseIf Not IsMissing(argument) Then
        OrBlank = argument
    End If
End Function

Public Function FormulaResult(ByVal functionName As String, ByVal arguments As Variant) As Variant
    Dim reply As Variant
    On Error GoTo Failed
    reply = Ask(functionName, PackedArguments(arguments))
    If reply(0) = STATUS_DONE Then
        FormulaResult = AsCells(reply(1))
    Else
        FormulaResult = CVErr(reply(0))
    End If
    Exit Function
Failed:
    FormulaResult = CVErr(xlErrValue)
End Function

' Python sends every number as a Double, which leaves Long to carry an error's number.
Private Function AsCells(ByVal grid As Variant) As Variant
    Dim r As Long, c As Long
    For c = 0 To UBound(grid, 2)
        For r = 0 To UBound(grid, 1)
            If VarType(grid(r, c)) = vbLong Then grid(r, c) = CVErr(grid(r, c))
        Next
    Next
    If UBound(grid, 1) = 0 And UBound(grid, 2) = 0 Then
        AsCells = grid(0, 0)
    Else
        AsCells = grid
    End If
End Function

Public Sub DescribeFunction(ByVal functionName As String, ByVal summary As String, ByVal argumentHelp As Variant)
    Application.MacroOptions Macro:="'" & ThisWorkbook.Name & "'!" & functionName, Description:=summary, Category:="xlregress", ArgumentDescriptions:=argumentHelp
End Sub
