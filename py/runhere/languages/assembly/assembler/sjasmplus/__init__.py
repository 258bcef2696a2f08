"""What is particular to sjasmplus: modules, structs, fake instructions, macros made of text."""
