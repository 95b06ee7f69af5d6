"""The tactical games in words and controls. Nothing here knows one game from another."""
