"""A session as a story: its blocks, its telling, its names and its drawings."""
