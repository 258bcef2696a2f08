"""Sinclair BASIC as data: characters, keys, programs, listings, variables and reports."""
