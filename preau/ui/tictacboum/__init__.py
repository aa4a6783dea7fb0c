"""The parts of the Tic Tac Boum page."""
