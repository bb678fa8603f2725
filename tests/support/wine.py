"""Windows Python under Wine, with this checkout installed in a virtual environment.

Python, the dependencies and Wine's own files are made once and kept in the user's cache folder.
`python -m tests.support.wine` makes them ahead of the tests.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path, PureWindowsPath

from tests.support.display import virtual_display
from tests.support.needs import ROOT

PROGRAMS = ("wine", "wineserver", "Xvfb", "micromamba")
_PYTHON = "3.11"
_DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
_KEY = hashlib.sha256(repr((_PYTHON, _DEPENDENCIES)).encode()).hexdigest()[:12]
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", f"xlregress-wine-{_KEY}")


def windows_path(path):
    return str(PureWindowsPath("Z:/", path))


def local_path(path):
    return Path("/", *PureWindowsPath(path).parts[1:])


class Wine:
    def __init__(self, display):
        self.variables = os.environ | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(_CACHE / "prefix"),
            "WINEDEBUG": "-all",
            # NumPy needs Python's own C runtime. The rest stops Wine offering Mono and Gecko.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=",
        }

    def start(self, *command):
        """Windows Python does not start unless its standard streams are pipes."""
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(["wine", *command], env=self.variables, **streams)

    def run(self, *command):
        """Returns the exit status, and all the output."""
        with self.start(*command) as process:
            output, errors = process.communicate(timeout=600)
        return process.returncode, (output + errors).decode(errors="replace")

    def run_with(self, variables, command_line, typed=""):
        """Like `run`, for variables that Wine would set for itself, such as APPDATA."""
        code = (
            f"import os, subprocess; os.environ.update({variables!a}); "
            f"raise SystemExit(subprocess.run({command_line!a}, input={typed.encode()}).returncode)"
        )
        return self.run(_CACHE / "python" / "python.exe", "-I", "-c", code)

    def server(self, option):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["wineserver", option], env=self.variables, check=False, **quiet)

    def boot(self):
        """Wine's services outlive the command that starts them, so they must not hold its pipes."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.server("--persistent")
        command = ["wine", "winecfg", "-v", "win10"]
        subprocess.run(command, env=self.variables, check=True, timeout=600, **quiet)

    def environment_with_checkout(self, folder):
        """Laid out as an installation is, with the DLLs in its root. Returns its python.exe."""
        base = _CACHE / "python" / "python.exe"
        status, output = self.run(base, "-m", "venv", "--without-pip", windows_path(folder))
        assert status == 0, output
        packages = _CACHE / "packages"
        (folder / "Lib" / "site-packages" / "checkout.pth").write_text(
            f"import site; site.addsitedir({windows_path(packages)!a}); "
            f"site.addsitedir({windows_path(ROOT)!a})\n"
        )
        for dll in packages.glob("xlwings*.dll"):
            shutil.copy(dll, folder)
        return folder / "Scripts" / "python.exe"


def place_python(folder):
    """A copy of Windows Python, where uv would have unpacked its own."""
    unwanted = shutil.ignore_patterns("*.pdb", "conda-meta", "include", "tcl*", "idlelib")
    shutil.copytree(_CACHE / "python", folder, ignore=unwanted)


def place_uv(folder):
    """uv for Windows, from its wheel, where its installer would have put it."""
    wheel = _CACHE / f"uv-{version('uv')}"
    if not wheel.exists():
        _install_for_windows("--target", wheel, f"uv=={version('uv')}")
    folder.mkdir(parents=True)
    shutil.copy(wheel / "bin" / "uv.exe", folder)
    # Rust asks Windows 10 for random bytes by a name that Wine 8 has only in its older form.
    exports = wheel / "exports.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    link = ["ld", "-mi386pep", "--shared", "-e", "0", "-o", folder / "bcryptprimitives.dll"]
    subprocess.run([*link, exports], check=True)


def _install_for_windows(*arguments):
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", _PYTHON]
    subprocess.run([*install, *arguments], check=True)


def _fetch_python():
    ready = _CACHE / "ready"
    if ready.exists():
        return
    for unfinished in ("python", "packages"):
        shutil.rmtree(_CACHE / unfinished, ignore_errors=True)
    create = ["micromamba", "create", "-y", "-q", "-p", _CACHE / "python", "--platform", "win-64"]
    subprocess.run([*create, "-c", "conda-forge", f"python={_PYTHON}"], check=True)
    _install_for_windows("--compile-bytecode", "--target", _CACHE / "packages", *_DEPENDENCIES)
    ready.touch()


@contextmanager
def running_wine():
    """One user at a time has the cache, so stopping its Wine server stops only what we started."""
    import fcntl

    (_CACHE / "prefix").mkdir(parents=True, exist_ok=True)
    with (_CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _fetch_python()
        with virtual_display() as display:
            wine = Wine(display)
            try:
                wine.boot()
                yield wine
            finally:
                wine.server("--kill")
                wine.server("--wait")


if __name__ == "__main__":
    with running_wine():
        print(f"Windows Python is ready in {_CACHE}")
