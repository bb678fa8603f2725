"""Builds xlregress.xlam from `vba/` and the declarations."""
