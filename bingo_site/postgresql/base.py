"""Gives Django's PostgreSQL backend a limit on how long a transaction may stand idle."""

from django.db import Error
from django.db.backends.postgresql import base

IDLE_TIMEOUT = "idle_in_transaction_session_timeout"


class DatabaseWrapper(base.DatabaseWrapper):
    """A process that is paused inside a transaction must not hold an order's lock for ever.

    Each transaction sets the limit for itself, because PgBouncer refuses it as a start-up option
    and may give every transaction a different session.
    """

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        if autocommit or IDLE_TIMEOUT in self.settings_dict["OPTIONS"].get("options", ""):
            return
        try:
            with self.cursor() as cursor:
                cursor.execute(f"SET LOCAL {IDLE_TIMEOUT} = '25s'")
        except Error:
            # `atomic` has not been entered yet, so it will not clear up after a lost connection.
            self.close()
            raise
