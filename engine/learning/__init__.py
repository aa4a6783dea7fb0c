"""The learner: what a child knows, what comes next, and what is owed a second try. It reads attempts alone."""
