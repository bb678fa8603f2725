"""The Mac transport: AppleScript, a shell script, and one helper process on a Unix socket."""
