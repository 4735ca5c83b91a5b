"""The ways in which models write a board."""

import json

from boards import solution


class Case:
    def __init__(self, height, width):
        self.box, self.size = (height, width), height * width
        self.cells = solution(height, width)
        self.puzzle = [value if at % 3 == 0 else 0 for at, value in enumerate(self.cells)]
        self.wrong = [self.cells[0], self.cells[2], self.cells[1], *self.cells[3:]]

    def rows(self, cells):
        return [cells[at : at + self.size] for at in range(0, len(cells), self.size)]


def joined(row, gap):
    return gap.join(map(str, row))


def lines(rows, gap=" ", before="", after=""):
    return "\n".join(f"{before.format(n)}{joined(row, gap)}{after}" for n, row in enumerate(rows, 1))


def packed(rows):
    return lines(rows, "").replace("\n", "")


def table(rows, header=True):
    width = len(rows[0])
    top = "| " + " | ".join(f"C{n}" for n in range(1, width + 1)) + " |\n" if header else ""
    return top + "|" + "---|" * width + "\n" + lines(rows, " | ", "| ", " |")


def labelled_table(rows):
    top = "|   | " + joined(range(1, len(rows[0]) + 1), " | ") + " |\n|" + ":-:|" * (len(rows[0]) + 1)
    return top + "\n" + lines(rows, " | ", "| **R{}** | ", " |")


STYLES = {
    "bare": packed,
    "sentence": lambda rows: f"So the solution is {packed(rows)}.",
    "bold": lambda rows: f"Final answer: **{packed(rows)}**.",
    "bold line": lambda rows: f"**Answer: {packed(rows)}**",
    "inline code": lambda rows: f"It is `{packed(rows)}`, as required!",
    "tags": lambda rows: f"<answer>\n{packed(rows)}\n</answer><|eot_id|>",
    "tight tags": lambda rows: f"<answer>{lines(rows)}</answer>",
    "boxed": lambda rows: f"Thus $\\boxed{{{packed(rows)}}}$.",
    "boxed text": lambda rows: f"\\[ \\boxed{{\\text{{{packed(rows)}}}}} \\]",
    "boxed rows": lambda rows: f"\\boxed{{\n{lines(rows)}\n}}",
    "latex array": lambda rows: (
        "\\[\n\\boxed{\n\\begin{array}{|c|c|c|}\n\\hline\n"
        + lines(rows, " & ", after=" \\\\ \\hline")
        + "\n\\end{array}\n}\n\\]"
    ),
    "latex columns": lambda rows: (
        f"\\begin{{array}}{{{'|c' * len(rows)}|}}\n" + lines(rows, " & ", after=" \\\\") + "\n\\end{array}"
    ),
    "submitted rows": lambda rows: lines(rows, " ", "Submit: "),
    "latex line": lambda rows: (
        "\\begin{bmatrix} " + lines(rows, " & ").replace("\n", " \\\\ ") + " \\end{bmatrix}"
    ),
    "fence": lambda rows: f"Here it is:\n```text\n{lines(rows)}\n```\nAll rows check out.",
    "packed rows": lambda rows: f"Solution:\n{lines(rows, '')}\n\nHope this helps.",
    "closing stop": lambda rows: f"The grid is\n{lines(rows)}.",
    "packed closing stop": lambda rows: f"The grid is\n{lines(rows, '')}.",
    "table": table,
    "bold cells": lambda rows: table([[f"**{v}**" if v % 2 else v for v in row] for row in rows]),
    "labelled table": labelled_table,
    "labelled rows": lambda rows: lines(rows, ", ", "Row {}: "),
    "bold labels": lambda rows: lines(rows, " ", "- **Row {}:** "),
    "short labels": lambda rows: lines(rows, "", "R{}: "),
    "numbered lists": lambda rows: lines(rows, ", ", "{}. [", "]"),
    "bullets": lambda rows: lines(rows, " ", "- "),
    "heading": lambda rows: f"### Final answer: {packed(rows)}",
    "ticks": lambda rows: lines(rows, after=" ✓"),
    "html": lambda rows: f"<table>{lines(rows, '</td><td>', '<tr><td>', '</td></tr>')}</table>",
    "html lines": lambda rows: lines(rows, "</td>\n<td class=cell>", "<tr>\n<td>", "</td>\n</tr>"),
    "quoted": lambda rows: lines(rows, " ", "> "),
    "json": lambda rows: f"```json\n{json.dumps({'steps': 3, 'solution': rows})}\n```",
    "indented json": lambda rows: json.dumps({"solution": rows}, indent=2),
    "json rows": lambda rows: json.dumps({"rows": [joined(row, "") for row in rows]}),
    "python": lambda rows: f"solution = {rows}\nprint(solution)",
    "flat list": lambda rows: f"Answer: {[value for row in rows for value in row]}",
    "slashes": lambda rows: f"Answer: {lines(rows, '').replace(chr(10), '/')}",
    "rows with spaces": lambda rows: f"Answer: {lines(rows, '').replace(chr(10), ' ')}.",
}
SHAPES = [(2, 2), (2, 3), (3, 3)]
