' Copies of Python's files inside Excel's container, where a Mac opens them without asking.
Option Explicit
Option Private Module

Private copies As Collection

' Returns the copy's path. It has the name of the original.
Public Function LocalCopy(ByVal original As String, ByRef content As Variant) As String
    Dim bytes() As Byte, path As String, handle As Integer
    bytes = content ' Put would write a Variant's type ahead of its bytes.
    path = CopiesFolder() & Mid$(original, InStrRev(original, "/"))
    If copies Is Nothing Then Set copies = New Collection
    copies.Add path
    DeleteCopy path ' Open does not shorten a file that is there.
    handle = FreeFile
    Open path For Binary Access Write As #handle
    Put #handle, , bytes
    Close #handle
    LocalCopy = path
End Function

Public Sub DeleteLocalCopies()
    Dim path As Variant
    If copies Is Nothing Then Exit Sub
    For Each path In copies
        DeleteCopy path
    Next
    Set copies = Nothing
    On Error Resume Next ' A copy that could not be deleted keeps the folder.
    RmDir CopiesFolder()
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
