"""`runhere mark`: from what a class handed in to a sheet of marks, and pages about them.

uploads ──► submissions ──► marks ──► sheet, report
"""
