"""The database and the stock content."""
