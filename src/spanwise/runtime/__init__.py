"""Running a model without PyTorch: its file, its features, its graph and its decoders."""
