"""Where the frozen programs begin."""

import sys

from rimward.cli import main

sys.exit(main())
