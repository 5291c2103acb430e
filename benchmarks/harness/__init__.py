"""What the benchmarks share. Nothing here imports docs-drift: it is measured from outside."""
