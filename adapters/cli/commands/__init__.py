"""Take words apart into canonical morphemes.

Example:
  unmorph split unhappily
"""
