"""What every agent host gets: the tools, their settings and the skills. Knows no host."""
