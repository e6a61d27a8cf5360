"""Help for people who write templates."""
