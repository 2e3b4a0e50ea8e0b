"""What a user can do. The web app and the command line change the journal only through it."""
