"""Types, protocols and the machinery that every backend shares."""
