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

' A failed start is remembered, so that each cell of a recalculation does not wait for its own.
Private startFailure As String
Private failedAt As Date

Public Sub ForgetFailedStart()
    startFailure = ""
End Sub

' Returns Array(status, grid). Raises an error, worded for the user, if Python is out of reach.
Public Function Ask(ByVal request As String, ByVal arguments As Variant) As Variant
#If Mac Then
    Err.Raise NO_PYTHON, "xlregress", "This version of xlregress needs Excel for Windows."
#Else
    Dim server As Object
    Set server = RunningServer()
    On Error GoTo Lost
    Ask = server.CallUDF(SERVER_MODULE, request, arguments)
    Exit Function
Lost:
    If Err.Number = USER_INTERRUPT Then Err.Raise USER_INTERRUPT
    Err.Raise NO_PYTHON, "xlregress", "Python stopped answering. Please try again." & WhereTheLogIs()
#End If
End Function

#If Mac Then
#Else
Private Function RunningServer() As Object
    Dim result As Variant
    If Len(startFailure) = 0 Or Abs(Now - failedAt) * 86400 > RETRY_SECONDS Then
        If Activated(result) Then
            startFailure = ""
            Set RunningServer = result
            Exit Function
        End If
        startFailure = "Python could not be started. " & Split(result & vbLf, vbLf)(0)
        failedAt = Now
    End If
    Err.Raise NO_PYTHON, "xlregress", startFailure & WhereTheLogIs()
End Function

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

Private Function WhereTheLogIs() As String
    WhereTheLogIs = vbLf & vbLf & "The log is " & LogPath()
End Function
#End If
