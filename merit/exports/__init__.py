"""Runs in the formats that trainers read."""
