"""The one protocol that every tactical game follows, and what can be written once for all of them."""
