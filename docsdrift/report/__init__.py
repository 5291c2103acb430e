"""One module per output format. Each is a view of the same findings, and escapes repository text for where it lands."""
