"""The `spanwise` command."""
