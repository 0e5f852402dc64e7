"""Differential privacy: simulate a plan of noisy statistics, and answer real queries under an enforced budget.

The public names are those listed in `__init__.pyi`. They load on first use, so the simulator never imports OpenDP.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
