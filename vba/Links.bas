' A workbook records where its author's add-in was. This points it at the one that is running.
Option Explicit
Option Private Module

Public Sub RelinkOpenWorkbooks()
    Dim book As Workbook
    For Each book In Application.Workbooks
        Relink book
    Next
End Sub

Public Sub Relink(ByVal book As Workbook)
    Dim links As Variant, link As Variant
    On Error GoTo Unready ' A workbook that is leaving Protected View may refuse any call.
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        If IsAnotherCopy(link) Then PointHere book, link
    Next
Unready:
End Sub

' The path may be a Mac's on Windows, or the other way round.
Private Function IsAnotherCopy(ByVal link As String) As Boolean
    Dim fileName As String
    fileName = Mid$(link, InStrRev(Replace(link, "\", "/"), "/") + 1)
    IsAnotherCopy = StrComp(fileName, ThisWorkbook.Name, vbTextCompare) = 0 And StrComp(link, ThisWorkbook.FullName, vbTextCompare) <> 0
End Function

' The change is made again at each opening, so it is no reason to be asked to save.
Private Sub PointHere(ByVal book As Workbook, ByVal link As String)
    Dim wasSaved As Boolean, hadAlerts As Boolean
    wasSaved = book.Saved
    hadAlerts = Application.DisplayAlerts
    On Error Resume Next ' Excel refuses if a sheet is protected. XLR_WHY gives the remedy.
    Application.DisplayAlerts = False
    book.ChangeLink link, ThisWorkbook.FullName, xlLinkTypeExcelLinks
    Application.DisplayAlerts = hadAlerts
    book.Saved = wasSaved
End Sub
