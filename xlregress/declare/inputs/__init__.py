"""The input kinds: the shapes that data take, each with its own fields.

Every module here holds kinds. Their helpers are in `parts`.
"""
