"""The subcommands of `warpost`, one module each."""
