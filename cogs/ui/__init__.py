"""How posts, buttons, forms and autocomplete reach Discord."""
