"""Views of a change that check nothing: new names with no doc, the public surface, and related passages."""
