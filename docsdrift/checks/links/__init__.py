"""Links, anchors and paths."""
