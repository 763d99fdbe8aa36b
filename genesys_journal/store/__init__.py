"""The append-only store. It holds sealed rows, and knows nothing of what is in them."""
