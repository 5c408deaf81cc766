"""A large file is read in another process, and must come out as a small one does."""

import io
import multiprocessing
import zipfile

import pytest

from benchmarks.worst_case_files import VIPER
from fullround.application.importing.apart import LARGE_FILE, is_large, read_apart
from fullround.cogs.sheets.importing.any_file import read_file
from fullround_rules.errors import Refusal

VIPERS = "\n".join(VIPER.format(number=f" {n}") for n in range(200)).encode()


def test_it_gives_the_same_sheets_and_reports_progress():
    counts = []
    assert read_apart(VIPERS, counts.append) == read_file(VIPERS)
    assert counts[-1] >= 199


def test_a_refusal_comes_back_whole():
    with pytest.raises(Refusal) as here:
        read_file(b"%PDF-1.7")
    with pytest.raises(Refusal) as apart:
        read_apart(b"%PDF-1.7", print)
    assert vars(apart.value) == vars(here.value)


def test_a_reader_that_is_killed_is_reported():
    others = set(multiprocessing.active_children())

    def kill(_):
        for process in set(multiprocessing.active_children()) - others:
            process.kill()

    with pytest.raises(Refusal, match="stopped while reading"):
        read_apart(VIPERS, kill)


def test_a_small_zip_counts_by_what_it_unpacks_to():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("foes.json", b" " * (LARGE_FILE + 1))
    assert len(packed.getvalue()) < LARGE_FILE
    assert is_large(packed.getvalue())
