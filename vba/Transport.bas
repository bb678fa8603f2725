' Carries a request to Python and brings the reply back. No other module knows how.
Option Explicit
Option Private Module

#If Mac Then
#Else
    Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal fileName As LongPtr) As LongPtr
    #If Win64 Then
        Private Const DLL_NAME As String = "xlwings64-XLWINGS_VERSION.dll"
        Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-XLWINGS_VERSION.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
    #Else
        Private Const DLL_NAME As String = "xlwings32-XLWINGS_VERSION.dll"
        Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-XLWINGS_VERSION.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
    #End If
#End If

Public Const USER_INTERRUPT As Long = 18
Private Const NO_PYTHON As Long = vbObjectError + 513
Private Const RETRY_SECONDS As Long = 60

' A failure is remembered, so that each cell of a recalculation does not wait for its own.
Private lastingFailure As String
Private failedAt As Date
Private userKnows As Boolean

' Every click gives Python a new chance.
Public Sub ForgetFailedStart()
    lastingFailure = ""
    failedAt = 0
    userKnows = False
End Sub

' Returns Array(status, grid). Raises an error, worded for the user, if Python is out of reach.
Public Function Ask(ByVal request As String, ByVal arguments As Variant) As Variant
    Dim reply As Variant, startFailure As String
    #If Mac Then
        If request = "finish" Then DeleteLocalCopies
    #End If
    If FailedLately() And Len(lastingFailure) > 0 Then Err.Raise NO_PYTHON, "xlregress", lastingFailure
    Exchange request, arguments, reply, startFailure
    If Len(startFailure) > 0 Then
        Fail "Python could not be started. " & startFailure, True
    ElseIf IsEmpty(reply) Then
        ' The next request starts it again, unless it keeps dying.
        Fail "Python stopped answering. Please try again.", FailedLately()
    End If
    If Not FailedLately() Then userKnows = False
    Ask = reply
End Function

Private Function FailedLately() As Boolean
    FailedLately = Abs(Now - failedAt) * 86400 <= RETRY_SECONDS
End Function

' A command shows the error that it gets. A formula cannot, so the first to fail is spoken for.
Private Sub Fail(ByVal cause As String, ByVal lasting As Boolean)
    Dim message As String, mustTell As Boolean
    message = cause & vbLf & vbLf & "The log is " & LogPath()
    lastingFailure = IIf(lasting, message, "")
    mustTell = CalledFromCell() And Not userKnows
    userKnows = True
    If mustTell Then MsgBox message & vbLf & vbLf & "Formulas that needed it show #VALUE!. Any analysis on the xlregress tab starts Python again. After that, enter them again.", vbExclamation, "xlregress"
    failedAt = Now
    Err.Raise NO_PYTHON, "xlregress", message
End Sub

Private Function CalledFromCell() As Boolean
    On Error Resume Next ' Not everything that runs a macro counts as a caller.
    CalledFromCell = TypeName(Application.Caller) = "Range"
End Function

' Exchange sets the reply, or else the reason why Python did not start, or neither if it died.
#If Mac Then
Private Sub Exchange(ByVal request As String, ByRef arguments As Variant, ByRef reply As Variant, ByRef startFailure As String)
    Dim text As String, parts As Variant, grid As Variant
    text = Relayed("a2," & EncodedValue(request) & "," & EncodedValue(arguments))
    If Left$(text, 1) = "!" Then
        startFailure = Mid$(text, 2)
        Exit Sub
    End If
    parts = DecodedReply(text)
    If IsEmpty(parts) Then Exit Sub
    grid = parts(1)
    If parts(0) = STATUS_REPORT Then grid(0, 0) = LocalCopy(grid(0, 0), parts(2))
    reply = Array(parts(0), grid)
End Sub

Private Function Relayed(ByVal text As String) As String
    On Error GoTo NoScript
    Relayed = AppleScriptTask("xlregress.applescript", "relayRequest", text)
    Exit Function
NoScript:
    If Err.Number = USER_INTERRUPT Then Err.Raise USER_INTERRUPT
    Relayed = "!Excel could not run xlregress.applescript. Install xlregress again."
End Function
#Else
Private Sub Exchange(ByVal request As String, ByRef arguments As Variant, ByRef reply As Variant, ByRef startFailure As String)
    Dim result As Variant, server As Object
    If Not Activated(result) Then
        startFailure = Split(result & vbLf, vbLf)(0)
        Exit Sub
    End If
    Set server = result
    On Error GoTo Lost
    reply = server.CallUDF(SERVER_MODULE, request, arguments)
    Exit Sub
Lost:
    If Err.Number = USER_INTERRUPT Then Err.Raise USER_INTERRUPT
End Sub

' Leaves the server in result, starting it if it is not running; or else the reason why not.
Private Function Activated(ByRef result As Variant) As Boolean
    Static loaded As Boolean
    Dim dllPath As String
    If Not loaded Then
        dllPath = DllFolder() & "\" & DLL_NAME
        loaded = LoadLibraryW(StrPtr(dllPath)) <> 0
    End If
    If loaded Then
        Activated = XLPyDLLActivateAuto(result, ServerCommand(), 1) = 0
    Else
        result = dllPath & " is missing or blocked. Install xlregress again."
    End If
End Function
#End If
