"""The built-in languages. Each is a folder here, whose `LANGUAGE` is its profile.

Every start-up imports the profiles, so their larger tables go in modules beside them.
"""

import importlib
import pkgutil

from unmorph.core.languages import Language
from unmorph.core.plugin import hookimpl


@hookimpl
def unmorph_languages() -> list[Language]:
    """Offer each folder's profile."""
    folders = pkgutil.iter_modules(__path__, f"{__name__}.")
    return [importlib.import_module(folder.name).LANGUAGE for folder in folders]
