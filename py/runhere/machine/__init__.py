"""A whole Spectrum: an engine for the core, the keyboard, the tape deck, and the ROM's ways."""
