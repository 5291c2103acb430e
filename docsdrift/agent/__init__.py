"""What every agent host gets: the tools, their settings and the review skill. Knows no host."""
