"""The Confidence Intervals / Sample Size menu."""
