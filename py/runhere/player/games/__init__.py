"""The panels that know a game's rules."""
