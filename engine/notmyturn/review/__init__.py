"""Charts that teach: each comes with a sentence that a child can read, and with its data."""
