"""What the control charts share."""
