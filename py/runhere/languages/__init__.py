"""The protocol for a programming language, and its implementations for BASIC and assembly."""
