"""The parts of the Private queries page."""
