"""Events and views in, text out, with no Discord types."""
