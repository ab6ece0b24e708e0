"""The table of sources, and reading them."""
