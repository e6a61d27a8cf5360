"""`merit bench items`: line items read by a token grid."""
