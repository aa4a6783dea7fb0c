"""Searching for plans, for the solver, the bots and the hints.

A plan is searched task by task, not turn by turn. That loses nothing, for three reasons:

- A late joiner pays the same price, so one player starts a task and any helpers come for its last turn alone.
- Between two tasks a player only walks and rests, and the best order for that is worked out apart (legs.py).
- Resting after a task is never worse than resting before it, so each task ends as early as its crew allows.
"""
