"""The photo stage: a flat page and a scene become a photo with labels."""
