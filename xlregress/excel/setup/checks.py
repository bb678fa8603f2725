"""What must hold for Excel to reach Python. A failed check raises `InputError` with the remedy."""

import math
import sys
import sysconfig
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel import udfs
from xlregress.excel.addin.environment import Environment
from xlregress.excel.protocol import Reply, Status
from xlregress.excel.setup.com import ComClient

REINSTALL = "Quit Excel and run the install script again."

_REQUEST, _ARGUMENTS = "CORR_TTEST", (0.7, 15.0, "t", None)
_ANSWER = 0.7 * math.sqrt(13 / 0.51)


def check_python(environment: Environment) -> str:
    if sys.platform == "win32" and sysconfig.get_platform() != "win-amd64":
        raise InputError(
            f"This Python is for {sysconfig.get_platform()}, and Excel needs an x64 one, on ARM "
            "computers too. The install script sets one up."
        )
    return f"{sys.version.split()[0]} at {environment.python}"


def check_dlls(environment: Environment) -> str:
    """Both, since Excel may be 32-bit."""
    for dll in (environment.dll, environment.dll32):
        if not dll.is_file():
            raise InputError(
                f"This Python cannot serve Excel, because {dll} is missing. Run the install "
                "script, and if the file goes again, see whether your antivirus program took it. "
                '"pip install --user" and Python from the Microsoft Store do not work.'
            )
    return str(environment.dll)


def check_round_trip(environment: Environment, command: str) -> str:
    """`command` starts the server on Windows."""
    try:
        reply = _ask(environment, command)
    # The DLL, COM and the shell each have exceptions of their own, and all mean the same here.
    except Exception as problem:
        reason = str(problem).strip().partition("\n")[0].partition(" The log is")[0]
    else:
        match reply:
            case [Status.DONE, [[float(answer)]]] if math.isclose(answer, _ANSWER):
                return f"{_REQUEST} gave the right answer"
        reason = f"The reply was {reply}."
    raise InputError(
        f"Python did not answer as it should. {reason} The log is {environment.log}. {REINSTALL} "
        "If that does not help, ask whoever manages this computer to let programs in "
        f"{environment.log.parent} run."
    )


def _ask(environment: Environment, command: str) -> Reply:
    if sys.platform != "win32":
        from xlregress.excel.mac.client import round_trip

        return round_trip(environment, Path.home(), _REQUEST, _ARGUMENTS)
    client = ComClient(environment.dll, command, udfs.__name__)
    try:
        return client.ask(_REQUEST, _ARGUMENTS)
    finally:
        client.stop()
