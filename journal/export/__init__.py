"""A story or a whole session as a file. `formats` lists every format."""
