"""What the demos and the integration tests share."""
