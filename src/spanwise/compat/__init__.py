"""Stand-ins for other libraries, so that programs written for them run on Spanwise."""
