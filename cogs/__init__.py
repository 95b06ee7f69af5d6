"""The commands. A cog reads the input, calls a service and shows the result."""
