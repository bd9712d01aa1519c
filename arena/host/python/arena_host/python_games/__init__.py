"""Games that are written in Python: in their own trusted process, and as a bot sees them."""
