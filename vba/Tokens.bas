' Spares a filled-down column from sending its data again for every cell.
' An area first travels as Array(token, area), and then as the token alone while it is unchanged.
' Every cell is compared on every call, so nothing depends on Excel telling us of an edit.
Option Explicit
Option Private Module

' Smaller areas are cheap to send, and a new one for each row would push the data out.
Private Const FEWEST_CELLS As Long = 32

' Each slot holds what was last sent for one area.
Private placeIn(1 To MOST_AREAS_KEPT) As String
Private tokenIn(1 To MOST_AREAS_KEPT) As String
Private valuesIn(1 To MOST_AREAS_KEPT) As Variant
Private cellsIn(1 To MOST_AREAS_KEPT) As Long
Private lastUseOf(1 To MOST_AREAS_KEPT) As Double
Private uses As Double
Private prefix As String

Public Sub ForgetTokens()
    Dim slot As Long
    For slot = 1 To MOST_AREAS_KEPT
        Forget slot
    Next
End Sub

' The place holds all that Python is told besides the values, so its messages name the right cells.
Public Function AreaOrToken(ByVal place As String, ByRef values As Variant, ByRef area As Variant) As Variant
    Dim cellCount As Long, slot As Long
    cellCount = UBound(values, 1) * UBound(values, 2)
    If cellCount < FEWEST_CELLS Or cellCount > MOST_CELLS_KEPT Then
        AreaOrToken = area
        Exit Function
    End If
    uses = uses + 1
    slot = SlotOf(place)
    If slot > 0 Then
        If SameCells(values, valuesIn(slot)) Then
            lastUseOf(slot) = uses
            AreaOrToken = tokenIn(slot)
            Exit Function
        End If
        Forget slot
    End If
    AreaOrToken = Array(NewToken(place, values, cellCount), area)
End Function

Private Function NewToken(ByVal place As String, ByRef values As Variant, ByVal cellCount As Long) As String
    Dim slot As Long
    If Len(prefix) = 0 Then prefix = AnswerText("token_prefix", Array())
    Do While SlotOf("") = 0 Or CellsKept() + cellCount > MOST_CELLS_KEPT
        Forget LongestUnused()
    Loop
    slot = SlotOf("")
    valuesIn(slot) = values
    tokenIn(slot) = prefix & uses
    cellsIn(slot) = cellCount
    lastUseOf(slot) = uses
    placeIn(slot) = place
    NewToken = tokenIn(slot)
End Function

' To VBA alone, Empty equals 0 and "", and True equals -1. Text is compared with its letter case.
Private Function SameCells(ByRef values As Variant, ByRef others As Variant) As Boolean
    Dim kind As Long, r As Long, c As Long
    For c = 1 To UBound(values, 2)
        For r = 1 To UBound(values, 1)
            kind = VarType(values(r, c))
            If kind <> VarType(others(r, c)) Then Exit Function
            If kind = vbError Then
                If CLng(values(r, c)) <> CLng(others(r, c)) Then Exit Function
            ElseIf values(r, c) <> others(r, c) Then
                Exit Function
            End If
        Next
    Next
    SameCells = True
End Function

' 0 if there is none. A free slot has the place "".
Private Function SlotOf(ByVal place As String) As Long
    Dim slot As Long
    For slot = 1 To MOST_AREAS_KEPT
        If placeIn(slot) = place Then
            SlotOf = slot
            Exit Function
        End If
    Next
End Function

Private Function CellsKept() As Long
    Dim slot As Long, total As Long
    For slot = 1 To MOST_AREAS_KEPT
        total = total + cellsIn(slot)
    Next
    CellsKept = total
End Function

Private Function LongestUnused() As Long
    Dim slot As Long, earliest As Double
    earliest = uses
    For slot = 1 To MOST_AREAS_KEPT
        If cellsIn(slot) > 0 And lastUseOf(slot) < earliest Then
            earliest = lastUseOf(slot)
            LongestUnused = slot
        End If
    Next
End Function

Private Sub Forget(ByVal slot As Long)
    placeIn(slot) = ""
    cellsIn(slot) = 0
    valuesIn(slot) = Empty
End Sub
