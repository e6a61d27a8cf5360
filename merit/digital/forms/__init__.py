"""Fill the blanks of a form, by hand or typed: in a PDF, a scan or a Word template."""
