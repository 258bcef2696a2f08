"""The reasons that a learner is given for a mistake in BASIC."""
