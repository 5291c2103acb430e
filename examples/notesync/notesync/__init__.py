"""Copy changed notes to a backup folder."""
