"""Text and fingers as presses on the keyboard."""
