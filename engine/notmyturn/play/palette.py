"""How each player is drawn, in the order yellow, blue, red, green. A shape always goes with the colour."""

TINTS = ("#f7c531", "#4d9be6", "#ee6055", "#4cb572")
INKS = ("#a87400", "#1f66b3", "#c2342a", "#1f7d45")
SHAPES = ("circle", "square", "triangle-up", "diamond")
