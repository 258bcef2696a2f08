"""`python -m runhere`."""

import sys

from runhere.author.cli import main

sys.exit(main())
