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
    Dim reply As Variant, grid As Variant
    On Error GoTo Failed
    reply = Ask(functionName, PackedArguments(arguments))
    If reply(0) = STATUS_RESEND Then
        ForgetTokens
        reply = Ask(functionName, PackedArguments(arguments))
    End If
    If reply(0) = STATUS_DONE Then
        FormulaResult = AsCells(reply(1))
    Else
        grid = reply(1)
        FormulaResult = Refusal(reply(0), grid(0, 0))
    End If
    Exit Function
Failed:
    FormulaResult = Refusal(xlErrValue, Err.Description)
End Function

Private Function Refusal(ByVal errorNumber As Long, ByVal message As String) As Variant
    NoteFailure errorNumber, message
    Refusal = CVErr(errorNumber)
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

' Late bound: MacroOptions has no ArgumentDescriptions on a Mac, where naming it would not compile.
Public Sub DescribeFunction(ByVal functionName As String, ByVal summary As String, ByVal argumentHelp As Variant)
    Dim host As Object, fullName As String
    Set host = Application
    fullName = "'" & ThisWorkbook.Name & "'!" & functionName
    On Error Resume Next
    host.MacroOptions Macro:=fullName, Description:=summary, Category:="xlregress", ArgumentDescriptions:=argumentHelp
    If Err.Number <> 0 Then host.MacroOptions Macro:=fullName, Description:=summary, Category:="xlregress"
End Sub
