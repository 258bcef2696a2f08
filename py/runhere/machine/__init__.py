"""A whole Spectrum: an engine for the core, the tape deck, and what we know of the ROM."""
