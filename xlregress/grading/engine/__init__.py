"""Calculates workbooks without Excel: formualizer, with our functions registered in it."""
