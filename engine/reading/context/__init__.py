"""What a sentence says about its words: which reading each has, and which make a liaison."""
