"""The shapes that data take, each with its own fields."""
