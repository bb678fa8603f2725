"""Marks one student's answers against a key."""
