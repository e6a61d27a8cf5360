"""What documents say. A kind supplies its options and its content; no stage knows a kind."""
