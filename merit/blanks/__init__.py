"""The blanks of a form, as settings: where each is, what goes into it, and how it is written."""
