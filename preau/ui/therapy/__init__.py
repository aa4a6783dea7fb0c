"""The therapist's page."""
