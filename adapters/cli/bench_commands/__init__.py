"""Score and compare backends.

Example:
  bench run --backend pointer_gen --split dev
"""
