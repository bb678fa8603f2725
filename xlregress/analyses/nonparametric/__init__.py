"""The Nonparametric Tests menu."""
