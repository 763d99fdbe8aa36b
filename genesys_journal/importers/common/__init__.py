"""What every reader uses: the messages that it makes, and help with other tools' JSON and HTML."""
