"""What a host needs around the bot: its .env file, backups, a log and a health check."""
