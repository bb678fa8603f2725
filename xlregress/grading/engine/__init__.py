"""Calculates workbooks without Excel: formualizer, with our functions registered in it."""

from xlregress.grading.engine.saving import live_key
from xlregress.grading.engine.solver import Solver

__all__ = ["Solver", "live_key"]
