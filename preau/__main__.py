import os
import sys

# `python -m` imports from the current folder first, where a user's random.py or engine.py would hide the real one.
# Python has loaded os already, but not pathlib.
if not sys.flags.safe_path and sys.path[0] != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH120
    del sys.path[0]

from preau.command import main

main()
