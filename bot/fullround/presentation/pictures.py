"""A finished figure as a file."""

import gc
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def png_of(figure: "Figure") -> bytes:
    # Earlier figures are circles of references, and would keep their pixels beside this one's.
    gc.collect()
    file = BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()
