"""Prints each figure beside its baseline. Run: python -m tools.benchmarks [PART ...]"""

import argparse
import importlib

PARTS = (
    "judge",
    "reading",
    "sentences",
    "voice",
    "practice",
    "tablets",
    "search",
    "photos",
    "refusals",
    "records",
    "thinking",
    "partners",
    "launch",
    "pages",
    "memory",
    "replay",
    "practice_year",
    "classroom",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"unknown part {part}")
    print(part)
    importlib.import_module(f"tools.benchmarks.{part}").run()
