"""One module for each group of screens. The app registers each one's blueprint, `screens`."""
