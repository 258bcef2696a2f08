"""Reading a course's folder into a tree of sections and lessons."""
