"""The instructor's key: read, checked, and worked out on any version of its data."""
