"""Lists in the docs, each bound to the family in the code that it lists."""
