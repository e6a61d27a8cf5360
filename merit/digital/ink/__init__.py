"""What is put on a page besides type: stamps, signatures and codes."""
