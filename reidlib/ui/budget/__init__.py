"""The parts of the Privacy budget page."""
