' Check Installation. This module only gathers what Excel does; Python judges it.
Option Explicit

Public Sub XlregressCheck(ByVal control As Object)
    Dim scratch As Workbook, hadEvents As Boolean, statusBefore As Variant, message As String
    If WorkIsUnderWay() Then Exit Sub
    hadEvents = Application.EnableEvents
    statusBefore = Application.StatusBar
    On Error GoTo Failed
    Application.StatusBar = "xlregress: checking..."
    Application.EnableEvents = False ' Mending links on opening would hide how Excel finds them.
    message = Examine(scratch)
Restore:
    On Error Resume Next
    If Not scratch Is Nothing Then scratch.Close SaveChanges:=False
    Application.EnableEvents = hadEvents
    Application.StatusBar = statusBefore
    Ask "check_finish", Array()
    Ask "finish", Array()
    If Len(message) > 0 Then MsgBox message, vbExclamation, "xlregress"
    Exit Sub
Failed:
    message = "The check could not finish. " & Err.Description
    Resume Restore
End Sub

Private Function Examine(ByRef scratch As Workbook) As String
    Dim restart As Variant, results As Variant, facts As Variant, insertion As String
    Dim report As Worksheet, noSource As New Collection
    ForgetFailedStart
    Answer "check_finish", Array() ' If Python cannot start at all, that is the whole verdict.
    restart = SecondsToRestart()
    Set scratch = Workbooks.Open(Filename:=AnswerText("check_workbook", Array()), UpdateLinks:=0, ReadOnly:=True, AddToMru:=False)
    results = FormulaResults(scratch.Worksheets(1))
    insertion = InsertReport(AnswerText("check_sample", Array()), scratch, noSource)
    Set report = scratch.Worksheets(scratch.Worksheets.Count)
    facts = Array("excel", Application.Version & " on " & Application.OperatingSystem, _
        "restart", restart, "insertion", insertion, _
        "controls", Fact("controls", report), "charts", Fact("charts", report), _
        "series", Fact("series", report), "links", Fact("links", report), "breaks", Fact("breaks", report))
    Examine = InsertReport(AnswerText("check_verdicts", Array(results, facts)), Nothing, noSource)
End Function

Private Function SecondsToRestart() As Variant
    Dim started As Date
    started = Now
    On Error Resume Next
    Ask "check_crash", Array()
    On Error GoTo 0
    ForgetFailedStart
    Answer "check_finish", Array()
    SecondsToRestart = CDbl(DateDiff("s", started, Now))
End Function

Private Function FormulaResults(ByVal sheet As Worksheet) As Variant
    Dim formulas As Variant, row As Long
    formulas = Answer("check_formulas", Array())
    For row = 1 To UBound(formulas, 1)
        EnterFormula sheet.Range(formulas(row, 0)), formulas(row, 1)
    Next
    sheet.UsedRange.Calculate
    FormulaResults = sheet.Range(formulas(0, 0)).Value2
End Function

' Late bound, since Excel before dynamic arrays has no Formula2.
Private Sub EnterFormula(ByVal cell As Object, ByVal text As String)
    On Error Resume Next
    cell.Formula2 = text
    If Err.Number <> 0 Then cell.Formula = text
End Sub

' What was seen, or else the text of the error that stood in the way.
Private Function Fact(ByVal wanted As String, ByVal report As Worksheet) As Variant
    Dim links As Variant, pageBreak As Object
    On Error GoTo Failed
    Select Case wanted
        Case "controls"
            Fact = ControlCount()
        Case "charts"
            Fact = CDbl(report.ChartObjects.Count)
        Case "series"
            Fact = report.ChartObjects(1).Chart.SeriesCollection(1).Formula
        Case "links"
            links = report.Parent.LinkSources(xlExcelLinks)
            If IsArray(links) Then Fact = Join(links, vbLf) Else Fact = ""
        Case "breaks"
            Fact = 0#
            For Each pageBreak In report.HPageBreaks
                If pageBreak.Type = xlPageBreakManual Then Fact = Fact + 1
            Next
    End Select
    Exit Function
Failed:
    Fact = Err.Description
End Function

Private Function ControlCount() As Double
    ControlCount = AnalysisForm.Controls.Count
    Unload AnalysisForm
End Function
