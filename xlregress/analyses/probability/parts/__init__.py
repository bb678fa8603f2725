"""What the reports on distributions share."""
