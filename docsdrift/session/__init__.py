"""What one agent session changed, the drift that is open because of it, and what was already said. Knows no host."""
