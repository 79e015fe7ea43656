"""Commands that make every published figure and bundled model. Run each as `python -m benchmarks.NAME`."""
