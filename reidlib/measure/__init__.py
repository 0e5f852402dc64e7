"""Measures of a table that need no attack: unicity, k, l and t, usefulness."""
