"""Leading a reflection, and following up its plans."""
