"""The Hypothesis Tests menu."""
