"""The glyphs, words and lines of a PDF page."""
