"""The replay on a terminal. Only `application` knows prompt_toolkit."""
