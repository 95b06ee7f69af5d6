"""What a GM can do to a campaign under way."""
