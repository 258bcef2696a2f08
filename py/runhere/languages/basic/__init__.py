"""Sinclair BASIC: its syntax, its listings, the reasons for mistakes, its editor and debugger."""
