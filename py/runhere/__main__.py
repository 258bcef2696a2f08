"""`python -m runhere`."""

import sys

from runhere.cli import main

sys.exit(main())
