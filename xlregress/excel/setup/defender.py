"""Defender's rule against Office starting programs. It stops Excel, though not our own checks."""

import sys

RULE = "d4f940ab-401b-4efc-aadc-ad5f3c50688a"

_RULES = r"Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
_BLOCK, _WARN = "1", "6"


def blocks_office_children() -> bool:
    """As set by Group Policy, on the computer itself, or by Intune."""
    modes = {_setting(rf"SOFTWARE\{root}{_RULES}", RULE) for root in ("Policies\\", "")}
    managed = _setting(r"SOFTWARE\Policies\Microsoft\Windows Defender\Policy Manager", "ASRRules")
    modes |= {rule.removeprefix(f"{RULE}=") for rule in managed.lower().split("|")}
    return bool(modes & {_BLOCK, _WARN})


def _setting(key: str, name: str) -> str:
    if sys.platform == "win32":
        import winreg
        from contextlib import suppress

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    return ""
