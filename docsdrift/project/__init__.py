"""A tree seen as a project: which files are docs and code, and where each name is defined."""
