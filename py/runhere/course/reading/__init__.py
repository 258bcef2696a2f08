"""Reading an author's folder: its files, their settings, and the course that they make."""
