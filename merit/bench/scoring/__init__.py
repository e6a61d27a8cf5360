"""`merit bench score`: anyone's predictions against an export."""
