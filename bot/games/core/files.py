"""The one place that reads the files users bring: encodings, TOML, and errors that name the key."""

import codecs
import re
import tomllib
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from bot.games.core.names import fold, hint
from bot.games.core.refusal import BadFile

T = TypeVar("T")

LARGEST_FILE = 2_000_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FENCE = re.compile(r"\A(\s*)```[a-zA-Z]*[ \t]*(\n.*\n)\s*```\s*\Z", re.DOTALL)
_NEEDS_QUOTES = re.compile(r"\w[ ']+\w|[^\x00-\x7f]")
_WHOLE_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,18}\s*")
_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u3000": " ", "\u200b": None, "\ufeff": None})
_QUOTES = str.maketrans("“”„‘’−", '"""\'\'-')


def decode_text(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends and no code fence."""
    if len(data) > LARGEST_FILE:
        raise BadFile(f"The file has {len(data):,} bytes, and the limit is {LARGEST_FILE:,}.")
    encoding = next((name for mark, name in _BOMS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadFile("This is not a text file. Save it as plain text and try again.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_SPACES).rstrip("\x1a")
    return _FENCE.sub(r"\1\2", text)


def parse_toml(text: str) -> dict[str, Any]:
    """A TOML document. Curly quotes are straightened only if the text does not parse with them."""
    faults = []
    for attempt in (text, text.translate(_QUOTES)):
        try:
            return tomllib.loads(attempt)
        except ValueError as error:
            faults.append(str(error))
        except RecursionError:
            raise BadFile("The file's lists or tables are nested too deeply.") from None
    # The reading that got farther had the quotes right.
    fault = max(faults, key=_line_number)
    raise BadFile(f"This is not valid TOML: {fault}.{_advice(text, _line_number(fault))}")


def _line_number(fault: str) -> int:
    """tomllib names a line, unless the fault is at the end of the document."""
    found = re.search(r"at line ([0-9]+)", fault)
    return int(found[1]) if found else LARGEST_FILE + 1


def _advice(text: str, number: int) -> str:
    line = "".join(text.split("\n")[number - 1 : number]).strip()
    if not line:
        return ""
    key, _, value = line.partition("=")
    advice = ""
    if _NEEDS_QUOTES.search(key) and '"' not in key and (value or key.startswith("[")):
        advice = 'A name with a space, an accent or an apostrophe needs quotes, as in "New Avalon". '
    elif value.strip()[:1].isalpha() and not value.strip().startswith(("true", "false")):
        advice = "Text needs quotes, and true and false are in small letters. "
    return f" {advice}The line reads: {line[:100]}{'…' * (len(line) > 100)}"


def convert(document: Any, kind: type[T], path: str = "") -> T:
    """The document as `kind`, or a `BadFile` that names the key at fault and the nearest valid one."""
    respelled = _respell(document, inspect.type_info(kind), path)
    try:
        return msgspec.convert(respelled, kind)
    except msgspec.ValidationError as error:
        raise _fault(path, error) from None


def _respell(value: Any, kind: inspect.Type, path: str) -> Any:
    """Forgive letter case and quotes round a number, and check from the leaves up to keep the path."""
    if isinstance(kind, inspect.UnionType):
        real = [option for option in kind.types if not isinstance(option, inspect.NoneType)]
        return _respell(value, real[0], path) if len(real) == 1 else value
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        return _respell_table(value, kind, path)
    if isinstance(kind, inspect.DictType) and isinstance(value, dict):
        return {key: _respell(item, kind.value_type, _join(path, key)) for key, item in value.items()}
    if isinstance(kind, inspect.CollectionType) and isinstance(value, list):
        return [_respell(item, kind.item_type, f"{path}[{n}]") for n, item in enumerate(value, 1)]
    if isinstance(kind, inspect.IntType) and isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
        return int(value)
    if isinstance(kind, inspect.LiteralType) and isinstance(value, str):
        words = {fold(str(word)): word for word in kind.values}
        if fold(value) not in words:
            raise BadFile(f'{path}: "{value}" is not allowed. {hint(value, map(str, kind.values))}')
        return words[fold(value)]
    return value


def _respell_table(table: dict[str, Any], kind: inspect.StructType, path: str) -> Any:
    fields = {fold(field.encode_name): field for field in kind.fields}
    spelled: dict[str, Any] = {}
    for key, item in table.items():
        field = fields.get(fold(key))
        if field is None:
            advice = hint(key, (known.encode_name for known in kind.fields))
            raise BadFile(f"{_join(path, key)}: there is no such key. {advice}")
        if field.encode_name in spelled:
            raise BadFile(f"{_join(path, key)}: this key is given twice.")
        spelled[field.encode_name] = _respell(item, field.type, _join(path, key))
    try:
        msgspec.convert(spelled, kind.cls)
    except msgspec.ValidationError as error:
        raise _fault(path, error) from None
    return spelled


def _fault(path: str, error: msgspec.ValidationError) -> BadFile:
    problem, _, where = str(error).partition(" - at `$")
    for jargon, word in (
        (" | null", ""),
        (" | ", "` or `"),
        ("`int`", "a whole number"),
        ("`float`", "a number"),
        ("`str`", "text in quotes"),
        ("`bool`", "true or false"),
        ("`array`", "a list"),
        ("`object`", "a table"),
        ("Object missing required field", "This needs the key"),
        ("`", ""),
    ):
        problem = problem.replace(jargon, word)
    place = (path + where.rstrip("`").replace("[...]", "")).lstrip(".")
    return BadFile(f"{place}: {problem}." if place else f"{problem}.")


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key
