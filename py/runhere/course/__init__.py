"""A course: its folder is read, checked, rendered as pages, and published."""
