"""The gradebook workbook: written for the instructor, and read back for what they typed in it."""
