"""A run: its folder, and the workers that fill it."""
