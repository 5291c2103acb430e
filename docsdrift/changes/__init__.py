"""Views of a change that judge no doc line: the public surface, and stray files."""
