"""Recipes that build the bundled models and data."""
