"""The prompt of `play`. Only `terminal` and `keys` know prompt_toolkit."""
