"""The Analysis of Variance menu."""
