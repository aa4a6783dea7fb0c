"""A patient's written work: the exercises of practice on one contrast, on screen or on paper."""
