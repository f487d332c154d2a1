"""The present version of every format. It stands alone, so that a present file loads no upgrade."""

VERSION = 2
# The first release that reads it.
FIRST_READ_BY = "0.2.0"
