"""One reader per language or framework; each gives the same facts. Knows nothing of docs."""
