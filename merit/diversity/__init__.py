"""How varied a set of documents is: `merit metrics`."""
