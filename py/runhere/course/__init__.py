"""What an author runs on the desktop: the command line, lessons, checks and the site builder."""
