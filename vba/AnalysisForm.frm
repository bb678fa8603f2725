' The one dialog. It shows what Python describes and sends back what the user entered.
' A description has a row for the window, then one for each control shown, in tab order.
Option Explicit

Private shown As Variant
Private lastReply As Variant
Private busy As Boolean ' Filling a control fires the same events as the user does.
Private inUse As String ' The box or list that the user is working in, which is not refilled.

' Stays open until Python answers an action with something other than a description.
Public Function ReplyAfter(ByVal description As Variant) As Variant
    busy = True
    inUse = ""
    Me.Controls("Accept1").Default = True
    Me.Controls("Dismiss1").Cancel = True
    Apply description
    lastReply = PlainReply(STATUS_DONE, "")
    busy = False
    Me.Show
    ReplyAfter = lastReply
End Function

Private Sub UserForm_Activate()
    MoveFocus
End Sub

Private Sub UserForm_QueryClose(Cancel As Integer, CloseMode As Integer)
    If CloseMode = vbFormControlMenu Then
        Cancel = True
        Changed "Dismiss1"
    End If
End Sub

' Every control's event comes here.
Private Sub Changed(ByVal controlName As String)
    Dim row As Long, action As String, sent As Variant, latest As Variant
    If busy Then Exit Sub
    row = RowOf(controlName)
    If row = 0 Then Exit Sub
    If Len(shown(row, CONTROL_ACTION)) = 0 Then Exit Sub
    busy = True
    On Error GoTo Failed
    action = shown(row, CONTROL_ACTION)
    inUse = ""
    If shown(row, CONTROL_KIND) = "TextBox" Or shown(row, CONTROL_KIND) = "ListBox" Then inUse = controlName
    Do
        sent = Entries()
        lastReply = Ask("act", Array(action, sent))
        If lastReply(0) = STATUS_LOOKUP Then lastReply = LookupReply(lastReply(1))
        If lastReply(0) <> STATUS_DIALOG Then
            Me.Hide
            Exit Sub
        End If
        Apply lastReply(1)
        If Len(inUse) = 0 Then Exit Do
        ' A key or a tick that came in the meantime has not been sent.
        latest = sent(row - 1)
        row = RowOf(inUse)
    Loop While EntryIn(row) <> latest
    MoveFocus
    lastReply = PlainReply(STATUS_DONE, "")
    busy = False
    Exit Sub
Failed:
    lastReply = PlainReply(xlErrValue, Err.Description)
    Me.Hide
End Sub

Private Function PlainReply(ByVal status As Long, ByVal message As String) As Variant
    Dim grid(0 To 0, 0 To 0) As Variant
    grid(0, 0) = message
    PlainReply = Array(status, grid)
End Function

Private Function RowOf(ByVal controlName As String) As Long
    Dim row As Long
    For row = 1 To UBound(shown, 1)
        If shown(row, CONTROL_NAME) = controlName Then RowOf = row
    Next
End Function

Private Sub Apply(ByVal description As Variant)
    Dim control As Object, row As Long
    shown = description
    Me.Caption = shown(0, CONTROL_CAPTION)
    Me.Width = shown(0, CONTROL_WIDTH) + Me.Width - Me.InsideWidth
    Me.Height = shown(0, CONTROL_HEIGHT) + Me.Height - Me.InsideHeight
    For Each control In Me.Controls
        control.Visible = RowOf(control.Name) > 0
    Next
    For row = 1 To UBound(shown, 1)
        Set control = Me.Controls(shown(row, CONTROL_NAME))
        control.Left = shown(row, CONTROL_LEFT)
        control.Top = shown(row, CONTROL_TOP)
        control.Width = shown(row, CONTROL_WIDTH)
        control.Height = shown(row, CONTROL_HEIGHT)
        control.ControlTipText = shown(row, CONTROL_TIP)
        control.TabIndex = row - 1
        If shown(row, CONTROL_NAME) <> inUse Then Fill control, row
    Next
End Sub

' What is already right is left alone, which keeps the caret and the scroll position.
Private Sub Fill(ByVal control As Object, ByVal row As Long)
    Dim wanted As Variant, i As Long
    wanted = shown(row, CONTROL_VALUE)
    Select Case shown(row, CONTROL_KIND)
        Case "TextBox"
            If Replace(control.Text, vbCr, "") <> Replace(wanted, vbCr, "") Then control.Text = wanted
        Case "ComboBox"
            FillItems control, shown(row, CONTROL_ITEMS)
            If control.ListIndex <> wanted Then control.ListIndex = CLng(wanted)
        Case "ListBox"
            FillItems control, shown(row, CONTROL_ITEMS)
            For i = 0 To control.ListCount - 1
                If control.Selected(i) <> (Mid$(wanted, i + 1, 1) = "1") Then control.Selected(i) = Not control.Selected(i)
            Next
        Case Else
            control.Caption = shown(row, CONTROL_CAPTION)
            control.Accelerator = shown(row, CONTROL_ACCELERATOR)
            If shown(row, CONTROL_KIND) = "CheckBox" Then control.Value = wanted
    End Select
End Sub

Private Sub FillItems(ByVal control As Object, ByVal items As String)
    Dim item As Variant
    If control.Tag = items Then Exit Sub
    control.Tag = items
    control.Clear
    For Each item In Split(items, vbLf)
        control.AddItem item
    Next
End Sub

Private Sub MoveFocus()
    Dim controlName As String
    controlName = shown(0, CONTROL_VALUE)
    If Len(controlName) = 0 Then Exit Sub
    Me.Controls(controlName).SetFocus
    If shown(RowOf(controlName), CONTROL_KIND) = "TextBox" Then SelectText Me.Controls(controlName)
End Sub

' So that typing replaces the entry.
Private Sub SelectText(ByVal box As Object)
    box.SelStart = 0
    box.SelLength = Len(box.Text)
End Sub

' A value for each control of the description, in the form that it was given in.
Private Function Entries() As Variant
    Dim values() As Variant, row As Long
    ReDim values(0 To UBound(shown, 1) - 1)
    For row = 1 To UBound(shown, 1)
        values(row - 1) = EntryIn(row)
    Next
    Entries = values
End Function

Private Function EntryIn(ByVal row As Long) As Variant
    Dim control As Object, flags As String, i As Long
    Set control = Me.Controls(shown(row, CONTROL_NAME))
    Select Case shown(row, CONTROL_KIND)
        Case "TextBox"
            EntryIn = control.Text
        Case "CheckBox"
            EntryIn = CBool(control.Value)
        Case "ComboBox"
            EntryIn = CDbl(control.ListIndex)
        Case "ListBox"
            For i = 0 To control.ListCount - 1
                flags = flags & IIf(control.Selected(i), "1", "0")
            Next
            EntryIn = flags
        Case Else
            EntryIn = ""
    End Select
End Function
