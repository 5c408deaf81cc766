"""Charts as CSV, the way spreadsheets open and save it."""

import csv
import io
import re
import unicodedata

from fullround.core.text_files import TITLE_ROWS, decode_text, separator_of
from fullround_rules.errors import Refusal
from fullround_rules.systems.wounds.chart_editing import heading_row, read_chart
from fullround_rules.systems.wounds.state import Chart

MAX_CHART_BYTES = 200_000
_FORMULA = re.compile(r"(?!-[0-9]+$)[=+\-@]")


def chart_csv(chart: Chart) -> bytes:
    """With a BOM for Excel, and an apostrophe before any cell that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row]
        for row in (chart.header, *chart.rows)
    )
    return text.getvalue().encode("utf-8-sig")


def chart_from_csv(content: bytes, name: str | None) -> Chart:
    if len(content) > MAX_CHART_BYTES:
        raise Refusal(f"A chart file can be at most {MAX_CHART_BYTES // 1000} KB.")
    text = unicodedata.normalize("NFKC", decode_text(content))
    # Neither Excel's `sep=;` line nor a chat's code fence is a row of the sheet.
    text = re.sub(r'\A"?sep=."?\n|^```.*\n?', "", text, flags=re.MULTILINE)
    lines = text.split("\n")[:TITLE_ROWS]
    heading = next((n for n in lines if heading_row(_cells(n, separator_of(n)), name)), "")
    return read_chart(_cells(text, separator_of(heading)), name)


def _cells(text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal(f"I can't read that as CSV: {error}.") from None
    return [[re.sub(r"^'(?=[=+\-@0-9])", "", cell) for cell in row] for row in rows]
