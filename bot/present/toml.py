"""Writing a table of content as TOML that a person would want to edit. The standard library only reads."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_WIDTH = 100


def write_toml(table: str, entries: Mapping[str, Mapping[str, Any]]) -> str:
    sections = ("\n".join(_section(f"{table}.{_key(name)}", entry)) for name, entry in entries.items())
    return "\n\n".join(sections) + "\n"


def _section(path: str, entry: Mapping[str, Any], heading: str = "[{}]") -> Iterator[str]:
    """A list of tables that is too long for a line gets a section for each."""
    yield heading.format(path)
    long = {
        key: value
        for key, value in entry.items()
        if isinstance(value, list | tuple)
        and all(isinstance(each, dict) for each in value)
        and len(_value(value)) > _WIDTH
    }
    for key, value in entry.items():
        if key not in long and value is not None:
            yield f"{_key(key)} = {_value(value)}"
    for key, value in long.items():
        for each in value:
            yield ""
            yield from _section(f"{path}.{_key(key)}", each, "[[{}]]")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_value(each)}" for key, each in value.items() if each is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
