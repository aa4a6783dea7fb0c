"""The pages under Lecture."""
