"""The sheet: its surface, its print and its shape."""
