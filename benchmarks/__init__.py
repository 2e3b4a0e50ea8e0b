"""Measurements. They are not part of the product, and CI does not run them."""
