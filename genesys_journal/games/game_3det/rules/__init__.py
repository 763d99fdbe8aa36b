"""What several verbs share when they decide."""
