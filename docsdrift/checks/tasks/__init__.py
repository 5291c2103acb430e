"""Things that are run by name: npm scripts, make targets and tasks."""
