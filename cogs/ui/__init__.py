"""What every cog is built from: replies, forms, controls and autocomplete."""

from cogs.ui.autocomplete import suggest
from cogs.ui.callers import caller_of
from cogs.ui.client import Client, Interaction
from cogs.ui.cog import Cog, context_menu
from cogs.ui.inputs import download, form_files, form_picked, form_text, picked
from cogs.ui.replies import defer, reply, show_form
from cogs.ui.router import action

__all__ = [
    "Client",
    "Cog",
    "Interaction",
    "action",
    "caller_of",
    "context_menu",
    "defer",
    "download",
    "form_files",
    "form_picked",
    "form_text",
    "picked",
    "reply",
    "show_form",
    "suggest",
]
