' Plain values as ASCII text, which is all that AppleScriptTask is trusted with.
' The format is described in xlregress/excel/mac/wire.py.
Option Explicit
Option Private Module

' LSet copies the bytes of one to the other. Str and CStr would lose a Double's last digits.
Private Type WholeDouble
    number As Double
End Type
Private Type SplitDouble
    low As Long
    high As Long
End Type

Public Function EncodedValue(ByRef value As Variant) As String
    Dim whole As WholeDouble, halves As SplitDouble
    Select Case VarType(value)
        Case vbDouble, vbSingle, vbCurrency, vbDate
            whole.number = CDbl(value)
            LSet halves = whole
            EncodedValue = "d" & halves.low & " " & halves.high
        Case vbString
            EncodedValue = "s" & Escaped(value)
        Case vbEmpty, vbNull
            EncodedValue = "e"
        Case vbBoolean
            EncodedValue = IIf(value, "b1", "b0")
        Case vbError
            EncodedValue = "x" & CLng(value)
        Case Is < vbArray
            EncodedValue = "i" & CLng(value)
        Case Else
            If HasColumns(value) Then EncodedValue = EncodedGrid(value) Else EncodedValue = EncodedList(value)
    End Select
End Function

Private Function HasColumns(ByRef values As Variant) As Boolean
    On Error Resume Next ' VBA has no other way to count an array's dimensions.
    HasColumns = UBound(values, 2) >= LBound(values, 2)
End Function

Private Function EncodedList(ByRef values As Variant) As String
    Dim tokens() As String, i As Long
    ReDim tokens(0 To UBound(values) - LBound(values) + 1)
    tokens(0) = "a" & UBound(tokens)
    For i = 1 To UBound(tokens)
        tokens(i) = EncodedValue(values(LBound(values) + i - 1))
    Next
    EncodedList = Join(tokens, ",")
End Function

Private Function EncodedGrid(ByRef values As Variant) As String
    Dim tokens() As String, rowCount As Long, columnCount As Long, r As Long, c As Long, i As Long
    rowCount = UBound(values, 1) - LBound(values, 1) + 1
    columnCount = UBound(values, 2) - LBound(values, 2) + 1
    ReDim tokens(0 To rowCount * columnCount)
    tokens(0) = "g" & rowCount & " " & columnCount
    For r = LBound(values, 1) To UBound(values, 1)
        For c = LBound(values, 2) To UBound(values, 2)
            i = i + 1
            tokens(i) = EncodedValue(values(r, c))
        Next
    Next
    EncodedGrid = Join(tokens, ",")
End Function

Private Function Escaped(ByVal text As String) As String
    Const SPECIAL As String = "*[!0-9A-Za-z ._]*"
    Dim units() As String, i As Long
    Escaped = text
    If Not (text Like SPECIAL) Then Exit Function
    ReDim units(1 To Len(text))
    For i = 1 To Len(text)
        units(i) = Mid$(text, i, 1)
        ' AscW is negative from 32768 up.
        If units(i) Like SPECIAL Then units(i) = "%" & Right$("0000" & (AscW(units(i)) And 65535), 5)
    Next
    Escaped = Join(units, "")
End Function

' Returns Array(status, grid, a file's bytes or Empty), or Empty if the text was cut short.
Public Function DecodedReply(ByRef text As String) As Variant
    Dim tokens() As String, size() As String, grid() As Variant, r As Long, c As Long, i As Long
    If Right$(text, 2) <> ",." Then Exit Function
    tokens = Split(text, ",")
    size = Split(Mid$(tokens(2), 2), " ")
    ReDim grid(0 To CLng(size(0)) - 1, 0 To CLng(size(1)) - 1)
    i = 3
    For r = 0 To UBound(grid, 1)
        For c = 0 To UBound(grid, 2)
            grid(r, c) = DecodedToken(tokens(i))
            i = i + 1
        Next
    Next
    DecodedReply = Array(DecodedToken(tokens(1)), grid, DecodedToken(tokens(i)))
End Function

Private Function DecodedToken(ByRef token As String) As Variant
    Dim body As String, gap As Long, whole As WholeDouble, halves As SplitDouble
    body = Mid$(token, 2)
    Select Case Left$(token, 1)
        Case "d"
            gap = InStr(body, " ")
            halves.low = CLng(Left$(body, gap - 1))
            halves.high = CLng(Mid$(body, gap + 1))
            LSet whole = halves
            DecodedToken = whole.number
        Case "s"
            DecodedToken = Unescaped(body)
        Case "i"
            DecodedToken = CLng(body)
        Case "b"
            DecodedToken = (body = "1")
        Case "f"
            DecodedToken = DecodedBytes(body)
    End Select
End Function

Private Function Unescaped(ByRef text As String) As String
    Dim pieces() As String, i As Long
    If Len(text) = 0 Then Exit Function
    pieces = Split(text, "%")
    For i = 1 To UBound(pieces)
        pieces(i) = ChrW(CLng(Left$(pieces(i), 5))) & Mid$(pieces(i), 6)
    Next
    Unescaped = Join(pieces, "")
End Function

Private Function DecodedBytes(ByRef digits As String) As Variant
    Dim bytes() As Byte, i As Long
    ReDim bytes(0 To Len(digits) \ 2 - 1)
    For i = 0 To UBound(bytes)
        bytes(i) = CByte("&H" & Mid$(digits, 2 * i + 1, 2))
    Next
    DecodedBytes = bytes
End Function
