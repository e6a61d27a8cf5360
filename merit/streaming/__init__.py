"""`merit.stream`: endless samples in memory."""
