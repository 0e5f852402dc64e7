"""The sections of the Results page, from top to bottom."""
