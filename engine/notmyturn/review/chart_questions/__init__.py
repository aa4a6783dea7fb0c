"""Questions on the charts of one game, which Préau draws afresh and checks."""
