"""Listings: text as people write it into a program, and a program back into text."""
