"""The editor: a textarea, the coloured layer behind it, and what it offers as the learner types."""
