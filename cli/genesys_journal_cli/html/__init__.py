"""Pages, and the fragments that they are made of. Nothing else imports Jinja."""
