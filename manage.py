#!/usr/bin/env python
"""Django's management commands, in a checkout. An installed package has `bingo manage`."""

import sys

from bingo_site.startup import manage

if __name__ == "__main__":
    manage(sys.argv)
