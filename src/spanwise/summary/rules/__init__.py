"""What a shortened sentence must keep, and the search for the best choice of words that keeps it."""
