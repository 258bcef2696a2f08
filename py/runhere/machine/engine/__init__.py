"""Running the core, as plain Python, in wasmtime or in the browser; its memory and saved state."""
