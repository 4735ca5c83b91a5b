"""A report as a grid, in text and in HTML. No mark relies on colour."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ._report import Cell, Report


class Layout(NamedTuple):
    box: tuple[int, int] | None
    symbols: tuple[str, ...]
    regions: bytes


class Mark(NamedTuple):
    meaning: str
    brackets: str
    style: str


# Tints are translucent, and lines take the colour of the text, so both suit any theme.
CLASH = Mark("repeated", "[]", "font-weight:bold;background:rgba(255,60,60,.35)")
CHANGED = Mark("changed clue", "()", "font-weight:bold;background:rgba(255,170,0,.35)")
BOTH = Mark("changed and repeated", "{}", "font-weight:bold;background:rgba(200,80,255,.35)")
BLAMED = Mark("cannot all stand", "<>", CLASH.style)
PLAIN = Mark("", "  ", "background:none")


def visible(text: str) -> str:
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def headline(report: Report) -> str:
    place = ":".join(str(part) for part in (report.file, report.line, report.column) if part is not None)
    status = None if report.status == "valid" and report.message else report.status  # "valid, but ..."
    return visible(": ".join(part for part in (place, report.field, status, report.message) if part))


def _marks(report: Report) -> dict[Cell, Mark]:
    marks = dict.fromkeys(report.impossible_clues or (), BLAMED)
    marks.update((cell, CLASH) for conflict in report.conflicts for cell in conflict.cells)
    for cell in report.changed_clues or ():
        marks[cell] = BOTH if cell in marks else CHANGED
    return marks


def _legend(marks: dict[Cell, Mark]) -> str:
    used = (mark for mark in (CLASH, CHANGED, BOTH, BLAMED) if mark in marks.values())
    return "   ".join(f"{' '.join(mark.brackets)} {mark.meaning}" for mark in used)


def _rows(cells: list[int], layout: Layout, marks: dict[Cell, Mark]) -> list[list[tuple[str, Mark]]]:
    side = len(layout.symbols)
    symbols = [".", *map(visible, layout.symbols)]
    return [
        [(symbols[cells[r * side + c]], marks.get((r + 1, c + 1), PLAIN)) for c in range(side)]
        for r in range(side)
    ]


def _wall(layout: Layout, one: Cell, other: Cell) -> bool:
    """Whether a border parts two neighbours, which count from 0 and may lie outside the board."""
    side = len(layout.symbols)
    first, second = (
        layout.regions[r * side + c] if 0 <= r < side and 0 <= c < side else None for r, c in (one, other)
    )
    return first != second


def _rule(layout: Layout, row: int, gaps: list[int], width: int) -> str:
    """The line above `row`; empty if no border runs along it."""
    side = len(layout.symbols)
    above = [_wall(layout, (row - 1, c), (row, c)) for c in range(side)]
    if not any(above):
        return ""
    line = ""
    for c, has_wall in enumerate([*above, False]):
        if c in gaps:
            across = has_wall or (c > 0 and above[c - 1])
            down = any(_wall(layout, (r, c - 1), (r, c)) for r in (row - 1, row))
            line += "+" if across and down else "-" if across else "|" if down else " "
        line += ("-" if has_wall else " ") * width
    return line.rstrip()


def as_text(report: Report, layout: Layout | None) -> str:
    if layout is None or report.cells is None:
        return headline(report)
    side, marks = len(layout.symbols), _marks(report)
    rows = _rows(report.cells, layout, marks)
    width = max(len(symbol) for row in rows for symbol, _ in row)
    gaps = [c for c in range(side + 1) if any(_wall(layout, (r, c - 1), (r, c)) for r in range(side))]
    lines = [headline(report)]
    for r, row in enumerate(rows):
        line = ""
        for c, (symbol, mark) in enumerate(row):
            if c in gaps:
                line += "|" if _wall(layout, (r, c - 1), (r, c)) else " "
            line += symbol.rjust(width).join(mark.brackets)
        lines += [_rule(layout, r, gaps, width + 2), line + "|"]
    lines += [_rule(layout, side, gaps, width + 2), _legend(marks)]
    return "\n".join(filter(None, lines))


def _html_cell(layout: Layout, r: int, c: int, symbol: str, mark: Mark) -> str:
    neighbours = {"top": (r - 1, c), "right": (r, c + 1), "bottom": (r + 1, c), "left": (r, c - 1)}
    walls = "".join(
        f"border-{edge}:2px solid currentColor;"
        for edge, neighbour in neighbours.items()
        if _wall(layout, (r, c), neighbour)
    )
    style = f"width:2.2em;height:2.2em;padding:0;text-align:center;border:1px solid #8887;{walls}{mark.style}"
    title = f"r{r + 1}c{c + 1} {mark.meaning}".strip()
    return f'<td title="{title}" style="{style}">{escape(symbol.join(mark.brackets).strip())}</td>'


def as_html(report: Report, layout: Layout | None) -> str:
    parts = [f"<p>{escape(headline(report))}</p>"]
    if layout is not None and report.cells is not None:
        marks = _marks(report)
        parts.append('<table style="border-collapse:collapse;margin:0;color:inherit;font:14px monospace">')
        for r, row in enumerate(_rows(report.cells, layout, marks)):
            cells = "".join(_html_cell(layout, r, c, *cell) for c, cell in enumerate(row))
            parts.append(f'<tr style="background:none">{cells}</tr>')
        parts.append("</table>")
        if marks:
            parts.append(f'<p style="white-space:pre-wrap">{escape(_legend(marks))}</p>')
    # The classes keep a notebook from typesetting what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
