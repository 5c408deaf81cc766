from tests.support.memory import database  # noqa: F401
