from .data.reading import read_table as read_table
from .data.table import ReadOptions as ReadOptions
from .data.table import Table as Table
from .problems import InputError as InputError
from .problems import Problem as Problem
from .problems import ProblemWarning as ProblemWarning

__version__: str
