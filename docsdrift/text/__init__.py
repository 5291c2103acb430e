"""Languages, comments, strings and keys: what the readers of code and of doc samples both need."""
