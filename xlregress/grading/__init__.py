"""Keys, personal assignments, marking and gradebooks."""
