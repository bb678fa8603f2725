' From a click on the ribbon to a report. Python decides each step; this module takes it.
Option Explicit

Public Sub XlregressRibbonClick(ByVal control As Object)
    XlregressRun control.Tag
End Sub

Public Sub XlregressRun(ByVal analysis As String)
    Dim statusBefore As Variant, message As String
    If WorkIsUnderWay() Then Exit Sub
    statusBefore = Application.StatusBar
    message = Converse(analysis)
    On Error Resume Next ' Nothing may get in the way of tidying up.
    Application.EnableCancelKey = xlDisabled
    Ask "finish", Array()
    Application.StatusBar = statusBefore
    EndProgress
    If Len(message) > 0 Then MsgBox message, vbExclamation, "xlregress"
    Application.EnableCancelKey = xlInterrupt
End Sub

' Returns what the user has to be told, if anything.
Private Function Converse(ByVal analysis As String) As String
    Dim book As Workbook, source As Collection, offered As Collection, reply As Variant, grid As Variant
    On Error GoTo Failed
    Application.EnableCancelKey = xlErrorHandler
    Set book = ActiveWorkbook
    Set source = New Collection
    ForgetFailedStart
    Application.StatusBar = "xlregress: starting..."
    reply = Ask("begin", Array(analysis, DecimalMark(), IsReport(ActiveSheet), BlockIsSelected(), CursorIsInLastSource(), CursorRow()))
    Do
        grid = reply(1)
        Set offered = Nothing
        Select Case reply(0)
            Case STATUS_SELECTION
                Application.StatusBar = grid(0, 0)
                reply = SelectionReply(Nothing, offered)
            Case STATUS_PICK
                If book Is Nothing Then
                    Converse = "Select your data in a workbook first. In Protected View, click Enable Editing."
                    Exit Function
                End If
                Application.StatusBar = False
                reply = PickReply(grid(0, 0), offered)
            Case STATUS_SOURCE
                Application.StatusBar = "xlregress: reading the data..."
                reply = EarlierSourceReply(grid(0, 0), offered)
            Case STATUS_REPORTS
                Application.StatusBar = "xlregress: reading the reports..."
                reply = ReportsReply(book, grid(0, 0))
            Case STATUS_AREAS
                reply = AreasReply(grid, offered)
            Case STATUS_WORKBOOKS
                Set book = Nothing ' A summary with students' names must not end up in the key.
                reply = WorkbooksReply()
            Case STATUS_BROWSE
                reply = BrowseReply()
            Case STATUS_LOOKUP
                reply = LookupReply(grid)
            Case STATUS_DIALOG
                Application.StatusBar = False
                Application.EnableCancelKey = xlDisabled ' Esc belongs to the dialog now.
                reply = DialogReply(grid)
                Application.EnableCancelKey = xlErrorHandler
            Case STATUS_WORKING
                ShowProgress grid(0, 0)
                reply = Ask("poll", Array())
            Case STATUS_REPORT
                Application.EnableCancelKey = xlDisabled
                If source.Count > 0 Then Set book = source(1).Worksheet.Parent
                KeepAsLastSource source
                Converse = InsertReport(grid(0, 0), book, source)
                Exit Function
            Case Else
                Converse = grid(0, 0)
                Exit Function
        End Select
        ' Python turns cells down by asking for others.
        If Not offered Is Nothing And reply(0) <> STATUS_PICK And reply(0) <> STATUS_SOURCE Then Set source = offered
    Loop
Failed:
    If Err.Number <> USER_INTERRUPT Then Converse = Err.Description
End Function

Private Function DialogReply(ByVal description As Variant) As Variant
    DialogReply = AnalysisForm.ReplyAfter(description)
    Unload AnalysisForm
End Function

' Late bound, since Excel on a Mac may have no separators of its own.
Private Function DecimalMark() As String
    Dim host As Object
    Set host = Application
    DecimalMark = Application.International(xlDecimalSeparator)
    On Error GoTo SystemOnly
    If Not host.UseSystemSeparators Then DecimalMark = host.DecimalSeparator
SystemOnly:
End Function
