"""Installs, checks and removes the add-in."""
