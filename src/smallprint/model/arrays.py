"""Names for the array types that pass between the scorers and their callers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Tensors = dict[str, NDArray[Any]]
