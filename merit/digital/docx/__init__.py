"""Word templates: filling them, and laying them out with LibreOffice."""
