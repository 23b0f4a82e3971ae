"""Documents to each format."""
