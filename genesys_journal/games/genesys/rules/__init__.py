"""The events and rules that several subjects share. There is no verb here."""
