"""Pieces of the frequency reports."""
