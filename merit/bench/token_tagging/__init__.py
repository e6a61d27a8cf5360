"""`merit bench tokens`: token classification with the LayoutLM family."""
