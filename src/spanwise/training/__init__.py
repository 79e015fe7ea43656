"""Training and export. Only `run` and `settings` can be imported without PyTorch."""
