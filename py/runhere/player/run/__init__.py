"""The panels of every player: picture, sound, keys, buttons, narration and the host."""
