"""What the input kinds are made from. None of these modules holds a kind."""
