"""Collect what the modules of a package list."""

import importlib
import pkgutil
from typing import Any


def listed_by_name(package: str, attribute: str) -> dict[str, Any]:
    """Return the items in each module's `attribute`, by their names."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")
    modules = [importlib.import_module(module.name) for module in found]
    return {item.name: item for module in modules for item in getattr(module, attribute)}
