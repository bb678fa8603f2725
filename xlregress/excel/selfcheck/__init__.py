"""Check Installation: known cases, run inside the user's own Excel."""
