"""Games being played: the clock, the gate and the rooms. It names no activity, and nothing here is public."""
