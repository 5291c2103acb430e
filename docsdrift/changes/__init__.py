"""A view of a change that checks nothing: the public surface."""
