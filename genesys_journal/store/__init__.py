"""The append-only store. It holds sealed rows, and knows nothing of what is in them."""

from .base import PAGE, PositionTaken, Store
from .opening import create_store, open_store
from .sqlite import SQLiteStore
