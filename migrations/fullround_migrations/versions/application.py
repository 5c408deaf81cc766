"""The Discord application that a database serves, and channels without a cache stamp."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "application", sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False)
    )
    with op.batch_alter_table("channels") as channels:
        channels.drop_column("stamp")
