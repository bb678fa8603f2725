"""What a Mac needs beside the add-in, and where it goes."""

import shlex
import zlib
from pathlib import Path

from xlregress.excel.addin.environment import Environment
from xlregress.resources import shipped
from xlregress.version import __version__

_APPLESCRIPT = "xlregress.applescript"

# Prints the reply, or "!" and the reason if Python did not start, or nothing if it died.
_SHELL_SCRIPT = """\
# Written by xlregress. Passes the request in the file $1 to the helper, starting it if need be.
request=$1 python={python} log={log} socket={socket}
# Open for each of two tries and then deleted, so that no kill can leave the user's cells behind.
exec 3<"$request" 4<"$request"
/bin/rm -f "$request"
# The socket is named from its own folder, because its path may have 103 bytes at most.
cd "${{0%/*}}" || exit

send() {{
    /usr/bin/curl -q --silent --noproxy '*' --unix-socket "$socket" --header Expect: \\
        --data-binary @- http://localhost/
}}

send <&3
# 7 means that nothing listens. After any other failure the request may have been acted on.
[ $? -eq 7 ] || exit 0
umask 077
/bin/mkdir -p "${{log%/*}}"
# This waits until the helper lets go of its output, by being ready or by ending.
state=$("$python" -I -m xlregress.excel.mac.helper "$socket" "$log" \\
    </dev/null 2>>"$log" 3<&- 4<&- &)
case $state in
    *ready) send <&4 ;;
    *) printf '!It ended before it was ready.' ;;
esac
exit 0
"""


def mac_files(environment: Environment, home: Path) -> dict[Path, bytes]:
    """The content of each file to install, by its path. None has to be executable."""
    scripts = home / "Library" / "Application Scripts" / "com.microsoft.Excel"
    shell = _SHELL_SCRIPT.format(
        python=shlex.quote(environment.python),
        log=shlex.quote(str(environment.log)),
        socket=socket_name(environment),
    )
    return {
        scripts / _APPLESCRIPT: (shipped("vba") / _APPLESCRIPT).read_bytes(),
        shell_script(home): shell.encode(),
    }


def helper_folder(home: Path) -> Path:
    return home / "Library" / "Application Support" / "xlregress" / "helper"


def shell_script(home: Path) -> Path:
    return helper_folder(home) / "ask.sh"


def socket_name(environment: Environment) -> str:
    """It changes with an upgrade, so the old version's helper is never asked again."""
    return f"{zlib.crc32(f'{__version__} {environment.python}'.encode()):08x}.socket"
