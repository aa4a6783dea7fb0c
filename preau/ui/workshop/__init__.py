"""The parts of the therapist's pages."""
