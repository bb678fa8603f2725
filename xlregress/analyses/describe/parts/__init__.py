"""The tables and displays of a description."""
