"""`spanwise serve`: the HTTP service, and its front page."""
