"""How analyses and worksheet functions are declared."""
