"""The exported page, and the templates that it shares with the live table. Nothing else imports Jinja."""
