"""The parts of the Not My Turn pages."""
