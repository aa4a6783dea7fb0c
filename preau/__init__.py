"""The `preau` command and what the pages share."""

__version__ = "0.1.0"
