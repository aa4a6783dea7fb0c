"""The lesson that introduces a spelling, on the projector. It records nothing."""
