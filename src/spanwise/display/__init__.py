"""Documents and reports as people read them."""
