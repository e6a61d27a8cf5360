"""A page's labels and dense ground truth, carried into its photo."""
