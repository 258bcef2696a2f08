"""Stepping through BASIC, and watching its variables."""
