"""The Chi-Square / Crosstab menu."""
