"""A campaign as one web page, which needs nothing from outside itself."""
