"""Data sets, and the harness that scores any backend on them."""
