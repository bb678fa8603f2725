"""One module per menu item, named as its command, in one folder per menu."""
