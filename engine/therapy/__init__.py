"""A speech therapist's visits with one patient."""
