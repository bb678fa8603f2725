"""The Descriptive Statistics menu."""
