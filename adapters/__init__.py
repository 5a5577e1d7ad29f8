"""The ways in and out: the command line, files and other libraries."""
