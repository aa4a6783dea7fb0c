"""A class's own practice, as the teacher starts it and sets it."""
