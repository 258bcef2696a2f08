"""The page as Python sees it: the state of the browser, and the view that panels draw on."""
