"""Generated layouts: `drawing` draws one from a grammar, and `files` makes it a .docx."""
