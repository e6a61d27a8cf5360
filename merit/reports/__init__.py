"""What `merit report` shows. Its markup, style and script are under assets/report."""
