"""Reading a run for training: examples, splits, values and windows."""
