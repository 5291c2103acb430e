"""One reader per doc format; each gives the same blocks."""
