"""A whole assessment: the choices, the attacks tried and the checks on the result."""
