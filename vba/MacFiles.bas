' Copies of Python's files inside Excel's container, where a Mac opens them without asking.
Option Explicit
Option Private Module

' Returns the copy's path. It has the name of the original.
Public Function LocalCopy(ByVal original As String, ByRef content As Variant) As String
    Dim bytes() As Byte, path As String, handle As Integer, reason As String
    bytes = content ' Put would write a Variant's type ahead of its bytes.
    path = CopiesFolder() & Mid$(original, InStrRev(original, "/"))
    DeleteCopy path ' Open does not shorten a file that is there.
    handle = FreeFile
    On Error GoTo Failed
    Open path For Binary Access Write As #handle
    Put #handle, , bytes
    Close #handle
    LocalCopy = path
    Exit Function
Failed:
    reason = Err.Description
    Close #handle
    Err.Raise vbObjectError, "xlregress", "The report could not be passed to Excel. " & reason
End Function

' Every file in the folder, so those that a killed Excel left go too.
Public Sub DeleteLocalCopies()
    Dim folder As String, found As String, copies As New Collection, path As Variant
    folder = CopiesFolder()
    On Error GoTo Kept ' A copy that could not be deleted keeps the folder.
    found = Dir(folder & "/")
    Do While Len(found) > 0
        copies.Add folder & "/" & found
        found = Dir()
    Loop
    For Each path In copies
        DeleteCopy path
    Next
    RmDir folder
Kept:
End Sub

Private Function CopiesFolder() As String
    Dim folder As String
    folder = Environ("HOME") & "/xlregress-reports"
    CopiesFolder = folder
    On Error Resume Next ' It may be there already.
    MkDir folder
End Function

Private Sub DeleteCopy(ByVal path As String)
    On Error Resume Next ' It may not be there.
    Kill path
End Sub
