"""Timing things, and the table of what was timed."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Row:
    """One thing that is timed. Its times are in milliseconds, and its target is for the 95th percentile."""

    name: str
    target: int | None = None
    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)

    @contextmanager
    def timing(self) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.wall.append(1000 * (time.perf_counter() - wall))
        self.cpu.append(1000 * (time.process_time() - cpu))


@dataclass(frozen=True)
class Section:
    title: str
    setting: str
    """What was played, in a sentence or two."""
    rows: Sequence[Row]
    notes: Sequence[str] = ()


def percentile(times: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always a time that was measured."""
    return sorted(times)[math.ceil(len(times) * percent / 100) - 1]


def markdown(section: Section) -> str:
    lines = [("What", "Runs", "p50", "p95", "CPU p50", "CPU p95", "Target"), *map(_cells, section.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    table = [[name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])] for name, *rest in lines]
    table.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    drawn = "\n".join(f"| {' | '.join(line)} |" for line in table)
    return "\n\n".join([f"### {section.title}", section.setting, drawn, *section.notes])


def _cells(row: Row) -> tuple[str, ...]:
    times = [f"{percentile(each, percent):.0f}" for each in (row.wall, row.cpu) for percent in (50, 95)]
    verdict = ""
    if row.target:
        verdict = f"{row.target}, {'met' if percentile(row.wall, 95) <= row.target else 'MISSED'}"
    return (row.name, str(len(row.wall)), *times, verdict)
