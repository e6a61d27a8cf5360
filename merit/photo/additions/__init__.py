"""What a page gains on its way through an office: stamps, pen notes and a fax's header, all with labels."""
