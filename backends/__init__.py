"""The built-in backends, and the code that they share."""
