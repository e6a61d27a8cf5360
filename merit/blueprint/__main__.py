"""`python -m merit.blueprint` is `merit blueprint`."""

import sys
from importlib import import_module

import_module("merit.cli").main(["blueprint", *sys.argv[1:]])
