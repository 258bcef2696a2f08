"""The Z80 and the ULA, in the subset of Python that `runhere.compiler` turns into WebAssembly.

Start at `computer.py`. Methods use integers only, masked to stay inside 32 bits. Constructors and
module-level code are ordinary Python: they run before the compiler looks.
"""
