"""What a run is worth: its audit, its report and its diversity."""
