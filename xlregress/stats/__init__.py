"""Statistics on arrays. Nothing here knows of cells or reports."""
