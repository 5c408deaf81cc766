"""Sheets record what their totals hold. No table changes, but older versions can't read them."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass
