"""Run it here: a ZX Spectrum 48K for programming lessons."""
