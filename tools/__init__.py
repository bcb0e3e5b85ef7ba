"""Scripts that build what the project ships. They are not installed."""
