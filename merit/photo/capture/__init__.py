"""From light to a picture, by a phone or a scanner."""
