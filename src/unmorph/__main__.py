"""`python -m unmorph`."""

import sys

from unmorph.adapters.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
