"""The Random Numbers menu."""
