"""The panels beside the player: the listing, the editor, Watch, sharing and the tries."""
