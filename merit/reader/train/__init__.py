"""Training the reader's networks. Nothing else of the reader imports torch."""
