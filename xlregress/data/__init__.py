"""From cells and files to typed columns. Every input rule lives here."""
