"""Checks a saved workbook without Excel: its formulas' values, and its reports."""
