"""The data folder: what is where in it, and writing files safely."""
