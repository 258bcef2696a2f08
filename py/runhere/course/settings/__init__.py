"""What a course's TOML files may say, and the errors for what they may not."""
