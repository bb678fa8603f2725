"""The Quality Control menu."""
