"""The prompt of `play`. Only `prompt` and `keys` know prompt_toolkit."""
