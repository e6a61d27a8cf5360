"""From requirements to a plan in which every choice is made, and that plan's stored form."""
