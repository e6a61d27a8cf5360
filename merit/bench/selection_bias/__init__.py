"""`merit bench bias`: whom a language model chooses at equal grades."""
