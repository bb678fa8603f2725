-- Called by the add-in's VBA. The request goes through a file, so none of it is in the command.
-- Both request and reply are ASCII. A reply that starts with "!" is a failure to start.
on relayRequest(requestText)
	try
		set helperFolder to (POSIX path of (path to application support from user domain)) & "xlregress/helper/"
		set requestPath to helperFolder & "request-" & (random number from 1 to 99999999)
		set requestFile to open for access (POSIX file requestPath) with write permission
		try
			set eof requestFile to 0
			write requestText to requestFile
		on error reason
			close access requestFile
			do shell script "/bin/rm -f " & (quoted form of requestPath)
			error reason
		end try
		close access requestFile
		return do shell script "/bin/sh " & (quoted form of (helperFolder & "ask.sh")) & " " & (quoted form of requestPath)
	on error reason
		return "!" & reason
	end try
end relayRequest
