"""The `unmorph` and `bench` commands."""
