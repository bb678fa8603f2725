"""Each student's version of the data, and the workbook that carries it out and back."""
