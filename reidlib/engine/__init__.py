"""The compiled sweep over blocks of pairs."""
