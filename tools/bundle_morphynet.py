"""Build the copy of `morphynet-en` that ships in the package.

UNMORPH_DATA=DIR python tools/bundle_morphynet.py
"""

from unmorph.bench.datasets.morphynet import FILES, store

if __name__ == "__main__":
    store.write_built(store.BUNDLED, *(file.require("morphynet-en") for file in FILES))
