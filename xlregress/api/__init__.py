"""`regress`, for Python programs that hold arrays rather than sheets."""
