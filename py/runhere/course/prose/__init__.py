"""A page's Markdown. It is read as the site is built, and the page's Python never sees it."""
