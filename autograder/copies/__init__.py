"""`copies`: work that looks alike, for a person to look at. Nothing here changes a mark."""
