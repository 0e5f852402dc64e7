from . import dp as dp
from .data.dummy import create_dummy_master_data as create_dummy_master_data
from .data.dummy import create_dummy_qi_data as create_dummy_qi_data
from .data.dummy import create_dummy_transaction_data as create_dummy_transaction_data
from .data.generalized import generalization_units as generalization_units
from .data.generalized import is_generalized_value as is_generalized_value
from .data.hierarchy import Hierarchy as Hierarchy
from .data.hierarchy import generalization_hierarchy as generalization_hierarchy
from .data.hierarchy import generalize_value as generalize_value
from .data.hierarchy import read_generalization_hierarchy as read_generalization_hierarchy
from .data.master import transform_transaction_to_master as transform_transaction_to_master
from .data.reading import read_table as read_table
from .data.table import ReadOptions as ReadOptions
from .data.table import Table as Table
from .measure.unicity import unicity as unicity
from .measure.unicity import unicity_fraction as unicity_fraction
from .measure.unicity_traces import coarsen_place as coarsen_place
from .measure.unicity_traces import coarsen_time as coarsen_time
from .measure.unicity_traces import spatiotemporal_unicity as spatiotemporal_unicity
from .problems import InputError as InputError
from .problems import Problem as Problem
from .problems import ProblemWarning as ProblemWarning

__version__: str
