"""Flat pages: fill a template, lay it out with LibreOffice, and read the labels back."""
