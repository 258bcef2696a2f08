"""How a code block is told from what a site's generator puts in and around it.

The element and `runhere embed` must read a block alike, so both go by these CSS selectors.
"""

# Row numbers. Hugo's column of them has no class unless the site asks for classes.
_GUTTER = (
    ".linenos, .lineno, .lnt, .ln, .line-number, .gutter, .rouge-gutter,"
    " .highlight td:first-child:not(:last-child), .lntd:first-child"
)
SELECTORS = {
    # A block of code. Some generators nest one in a table in another, beside one of row numbers.
    "block": f"pre:not(:has(pre), :is({_GUTTER}), :is({_GUTTER}) *)",
    # What is in a block, and is not its text
    "decoration": f"{_GUTTER}, button, script, style, [aria-hidden=true],"
    " [style*='user-select:none'], [style*='user-select: none']",
    # What stands on a row of its own, though it may have no newline
    "row": "div, p, li",
    # What a generator wraps a block in
    "wrapper": ":is(div, figure, table, tbody, tr, td, pre, code):not(:has(p, summary, label,"
    " h1, h2, h3, h4, h5, h6, run-here))",
}
