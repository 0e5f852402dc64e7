"""Pairs, scores, matching, blocking, their evaluation, and the attacks built on them."""
