"""Snippets: the programs of `<run-here>` elements, as they are checked and stored in a build."""
