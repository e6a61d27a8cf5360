"""The checks of `merit verify`. None uses the code that made the labels, so its mistakes are not repeated."""
