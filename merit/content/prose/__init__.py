"""Running text for generated layouts: a user's Markdown and text files, or invented English."""
