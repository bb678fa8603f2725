"""The add-in: its builder, its installer and the bridge that Excel calls."""
