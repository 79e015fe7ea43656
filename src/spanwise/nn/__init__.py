"""The PyTorch networks: embeddings x encoder x head."""
