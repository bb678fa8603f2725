"""The Correlation / Regression menu."""
