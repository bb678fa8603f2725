"""The Frequency Distributions menu."""
