"""Language models behind an endpoint. Generation never uses one."""
