from .problems import InputError as InputError
from .problems import Problem as Problem
from .problems import ProblemWarning as ProblemWarning

__version__: str
