"""What stands around the sheet: desk, props, light and camera."""
