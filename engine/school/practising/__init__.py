"""A class that practises on tablets: who has which, and what each screen shows."""
