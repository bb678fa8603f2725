"""Dialogs, generated from the declarations and described to the one form in `vba/`."""
