"""What is put on a page besides type: handwriting, stamps, signatures and codes."""
