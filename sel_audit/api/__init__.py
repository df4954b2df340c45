"""The jobs of the command line as plain calls. Only `sel_audit.__all__` is public."""
