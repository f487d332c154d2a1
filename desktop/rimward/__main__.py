"""python -m rimward"""

import sys

from rimward.cli import main

sys.exit(main())
