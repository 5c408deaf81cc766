"""Reading a large file in a process of its own.

No other thread runs during one search of a text, which in a whole file can take seconds. Reading
also takes several times a file's size in memory, which a process gives back when it ends.
"""

import multiprocessing
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection

from fullround.cogs.sheets.importing.any_file import Readings, read_file
from fullround.cogs.sheets.importing.zip_files import ZIP_MARK, Archive
from fullround.core.text_files import MAX_ATTACHMENT_BYTES, check_size
from fullround.core.workers import begin_as_worker
from fullround_rules.errors import Refusal
from fullround_rules.readers.statblock import ParsedSheet

LARGE_FILE = 50_000
_DIED = "I was stopped while reading that. Try again, or split it up if it is very large."


def is_large(content: bytes) -> bool:
    if len(content) <= LARGE_FILE and content.startswith(ZIP_MARK):
        return Archive(content).unpacked_size > LARGE_FILE
    return len(content) > LARGE_FILE


def read_apart(content: bytes, so_far: Callable[[int], None]) -> Readings:
    """As `read_file`, and blocking too."""
    check_size(len(content), MAX_ATTACHMENT_BYTES)
    # Not a pool, which would pickle the whole file, and then all its sheets, in one long call.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_read, args=(theirs,), daemon=True)
    with theirs:
        process.start()
    readings = []
    try:
        ours.send_bytes(content)
        while (message := ours.recv()) is not None:
            if isinstance(message, Exception):
                raise message
            if isinstance(message, ParsedSheet):
                readings.append(message)
            else:
                so_far(message)
    except (EOFError, OSError):
        raise Refusal(_DIED) from None
    finally:
        ours.close()
        process.kill()
        process.join()
    return tuple(readings)


def _read(pipe: Connection) -> None:
    begin_as_worker()
    try:
        for reading in read_file(pipe.recv_bytes(), pipe.send):
            pipe.send(reading)
    except Refusal as refusal:
        pipe.send(refusal)
    except Exception:
        pipe.send(RuntimeError(traceback.format_exc()))
    pipe.send(None)
