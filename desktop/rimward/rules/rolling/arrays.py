"""NumPy, loaded when it is first used. It takes a while, and the window opens without it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Whole = NDArray[np.int64]
    Real = NDArray[np.float64]
else:

    class _NumPy:
        def __getattr__(self, name: str) -> Any:
            import numpy

            setattr(self, name, found := getattr(numpy, name))
            return found

    np, Whole, Real = _NumPy(), Any, Any

__all__ = ["Real", "Whole", "np"]
