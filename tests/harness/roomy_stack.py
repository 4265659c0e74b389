"""Runs pytest in one large chunk of Python's stack, which saves a fifth of a page's test.

CPython 3.11 keeps its frames in chunks of 16 KB. It maps a chunk for each call that passes the end
of one, and unmaps it on return: https://github.com/python/cpython/issues/142183. Under pytest,
Django's calls are deep enough to do that all the time.
"""

import sys


def pytest_cmdline_main(config):
    this_plugin = sys.modules[__name__]
    usual_main = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [this_plugin])
    return usual_main(config=config)


# A frame of just over 512 KB gets a chunk of 1 MB, and the calls below it use the rest.
pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=2**16)
