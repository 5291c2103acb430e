"""Git, safe file reads and trees. Knows nothing of docs or flags."""
