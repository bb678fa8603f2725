"""Least squares: the design, its solution, and what follows from a fit."""
