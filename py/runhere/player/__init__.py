"""What a page does: events in, updates out. It runs in Pyodide, and in plain CPython for tests."""
