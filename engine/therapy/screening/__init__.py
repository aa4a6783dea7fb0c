"""A speech screening: the child names pictures, and the therapist notes what was said."""
