"""Entries say which message tells them. No table changes, but older versions can't read them."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
