"""What the nonparametric tests share."""
