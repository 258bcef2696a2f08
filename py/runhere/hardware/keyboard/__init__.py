"""Text and fingers as presses on the keyboard.

Start at `keyboard.py`. All that its exported methods reach is in the compiled subset.
"""
