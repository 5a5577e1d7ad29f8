"""Time every backend and interface beside the peers that are installed."""
