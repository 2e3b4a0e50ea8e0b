"""Where typed words stand in the database: finding them, following copies, and blanking them."""
