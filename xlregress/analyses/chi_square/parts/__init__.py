"""What the chi-square reports share."""
