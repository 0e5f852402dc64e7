"""The parts of the Uniqueness page."""
