"""The blocks that regression reports are made of."""
