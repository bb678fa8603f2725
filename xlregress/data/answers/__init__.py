"""Whether a typed answer agrees with a key. GRADE and the grading of a class both ask here."""
