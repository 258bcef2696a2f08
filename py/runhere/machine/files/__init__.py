"""Files into a machine and out of it: listings, tapes, snapshots, pictures and sound."""
