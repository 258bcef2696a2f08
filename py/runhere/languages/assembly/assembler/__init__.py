"""Source in Pasmo's dialect to bytes, and bytes back to source. It knows no machine."""
