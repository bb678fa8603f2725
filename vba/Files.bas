' For commands that work on files. Python reads and writes them; this only tells it where they are.
Option Explicit
Option Private Module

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
