"""The Probability menu."""
