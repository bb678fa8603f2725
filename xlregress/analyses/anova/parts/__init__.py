"""The tables and charts of the analyses of variance."""
