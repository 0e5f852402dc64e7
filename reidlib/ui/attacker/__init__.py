"""The parts of the Attacker page."""
