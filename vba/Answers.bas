' Requests that have one answer and no dialog.
Option Explicit
Option Private Module

' The reply's grid. A refusal is raised as an error, with Python's message.
Public Function Answer(ByVal request As String, ByVal arguments As Variant) As Variant
    Dim reply As Variant, grid As Variant
    reply = Ask(request, arguments)
    grid = reply(1)
    If reply(0) >= xlErrNull Then Err.Raise vbObjectError + 514, "xlregress", grid(0, 0)
    Answer = grid
End Function

Public Function AnswerText(ByVal request As String, ByVal arguments As Variant) As String
    Dim grid As Variant
    grid = Answer(request, arguments)
    AnswerText = grid(0, 0)
End Function
