"""Every off-by-one and swapped-index variant of the checkers in examples/textbook.c.

They run as Python: C leaves open what a step outside an array does, and each outcome must be tried.
"""

import ast
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from wrong_checkers import CELLS, box, column, row

TEXTBOOK = (Path(__file__).resolve().parents[2] / "examples/textbook.c").read_text()
C_TO_PYTHON = {
    r"static bool (\w+)\(char board\[9\]\[9\](.*)\) {": r"def \1(board\2):",
    r"for \(int (\w) = (.*); \1 < (.*); \1\+\+\).*": r"for \1 in range(\2, \3):",
    r"if \((.*)\)": r"if \1:",
    r"(\w+)\[(\d+)\] = {\w+}[,;]": r"\1 = array(\2);",
    r"\]\[": ", ",
    r"'(.)'": lambda match: str(ord(match[1])),
    r"true|false": lambda match: match[0].title(),
    r"\b(int|bool) |(?m:;$|^ *}$)": "",
}
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Mod, ast.LShift)
MASKS = ["rows", "columns", "boxes"]
TWINS = [("r", "c"), ("top", "left"), ("height", "width"), ("/", "%"), ("+", "-")]
PEERS = {
    (a, b)
    for a, b in combinations(range(81), 2)
    if any(unit(*CELLS[a]) == unit(*CELLS[b]) for unit in (row, column, box))
}


def translated(name):
    source = re.search(rf"(?ms)^static bool {name}\(.*?^}}", TEXTBOOK)[0]
    for pattern, replacement in C_TO_PYTHON.items():
        source = re.sub(pattern, replacement, source)
    return source.replace(name, "is_valid") if name.startswith("is_valid") else source


def three_passes():
    """With a has_repeat for each pass, as most people write the loops out and slip in only one."""
    helpers, main = [], translated("is_valid_in_three_passes")
    for unit in ("row", "column", "box"):
        helpers.append(translated("has_repeat").replace("has_repeat", f"{unit}_repeats"))
        main = main.replace("has_repeat", f"{unit}_repeats", 1)
    return [*helpers, main]


CHECKERS = {"three passes": three_passes(), "one pass": [translated("is_valid_in_one_pass")]}


def expressions(parent, names=()):
    """Each expression, with its parent and the indexes that are in scope."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.expr):
            yield node, parent, names
        yield from expressions(node, names)
        if isinstance(node, ast.arguments):
            names += tuple(argument.arg for argument in node.args[1:])
        elif isinstance(parent, ast.For) and node is parent.iter:
            names += (parent.target.id,)
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "b":
            names += ("b",)


def exchanged(words, one, other):
    return [{one: other, other: one}.get(word, word) for word in words]


def slips(node, names):
    """What might be written in place of an expression."""
    text = ast.unparse(node)
    is_arithmetic = isinstance(node, ast.BinOp) and isinstance(node.op, ARITHMETIC)
    if is_arithmetic or text in names or re.fullmatch(r"\d+|board\[r, c\]", text):
        yield from (f"({text}) - 1", f"({text}) + 1")
    for group in (names, MASKS):
        if text in group and isinstance(node.ctx, ast.Load):
            yield from group
    if is_arithmetic:
        left, right = ast.unparse(node.left), ast.unparse(node.right)
        yield from (left, right)
        if isinstance(node.op, ast.LShift):
            yield f"({right}) << {left}"
    if is_arithmetic or isinstance(node, (ast.Tuple, ast.Call)):
        for pair in TWINS:
            if not pair[0].isalpha() or set(pair) <= set(names):
                yield "".join(exchanged(re.split(r"(\W)", text), *pair))
    if isinstance(node, ast.Call) and text.count(",") > 1:
        arguments = [ast.unparse(argument) for argument in node.args]
        for i, j in combinations(range(1, len(arguments)), 2):
            order = exchanged(range(len(arguments)), i, j)
            yield f"{node.func.id}({', '.join(arguments[k] for k in order)})"


def variants(functions):
    """Each slip is made in one place, wherever its function has the same text, and wherever any has."""
    source, found = "".join(functions), set()
    for function in functions:
        lines = function.splitlines(keepends=True)
        for node, parent, names in expressions(ast.parse(function)):
            before, line = "".join(lines[: node.lineno - 1]), lines[node.lineno - 1]
            start, end = node.col_offset, node.end_col_offset
            left, right = line[parent.col_offset : start], line[end : parent.end_col_offset]
            for slip in slips(node, names):
                once = f"{before}{line[:start]}({slip}){function[len(before) + end :]}"
                found.add(source.replace(function, once))
                if isinstance(parent, ast.expr):
                    old, new = left + line[start:end] + right, f"{left}({slip}){right}"
                    found |= {source.replace(function, function.replace(old, new)), source.replace(old, new)}
    return sorted({ast.unparse(ast.parse(each)) for each in found} - {ast.unparse(ast.parse(source))})


class OperatorsOfC(ast.NodeTransformer):
    def visit_BinOp(self, node):
        self.generic_visit(node)
        name = type(node.op).__name__
        if name not in ("Div", "Mod", "LShift"):
            return node
        return ast.Call(ast.Name(name, ast.Load()), [node.left, node.right], [])


def compiled(source):
    return compile(ast.fix_missing_locations(OperatorsOfC().visit(ast.parse(source))), "variant", "exec")


class Machine:
    """Runs a variant, and is the board that it reads.

    A step outside an array or an integer is `trapped`, as by a sanitizer; or `ignored`, and finds a blank or
    an empty set; or `allowed`, and finds the next row or spare memory.
    """

    def __init__(self, code, outside):
        self.outside = outside
        self.names = {
            "Div": lambda a, b: int(a / b),
            "Mod": lambda a, b: a - int(a / b) * b,
            "LShift": lambda a, b: (a << b % 32) % 2**32 if self.reaches(b, 32) else 0,
            "array": lambda size: Array(self, size),
            "range": self.loop,
        }
        exec(code, self.names)

    def reaches(self, index, size):
        if 0 <= index < size:
            return True
        if self.outside == "trapped":
            raise IndexError
        return self.outside == "allowed"

    def loop(self, start, end):
        for index in range(start, end):
            self.cells, self.tested, self.written = turn = set(), set(), {}
            self.turns.append(turn)
            yield index

    def __getitem__(self, place):
        r, c = place
        cell = r * 9 + c
        self.cells.add(cell)
        return ord(self.board[cell] if self.reaches(r, 9) and self.reaches(c, 9) and 0 <= cell < 81 else ".")

    def is_valid(self, board, remembers=True):
        self.board, self.remembers, self.turns, self.arrays = board, remembers, [], 0
        return self.names["is_valid"](self)

    def follows_the_rules(self):
        """Proves the verdict right on every board, or returns False.

        Where each turn of a loop reads one cell and tests just the sets that it adds to, a board fails if and
        only if two of its clues set the same bit. So those pairs must be the peers that hold one value.
        """
        values = {}
        for value in ".123456789":
            # With sets that forget, no loop ends early.
            self.is_valid(value * 81, remembers=False)
            setters = defaultdict(list)
            for cells, tested, written in self.turns:
                if len(cells) > 1 or tested != set(written):
                    return False
                for place, bits in written.items():
                    if bits & (bits - 1) or values.setdefault((place, bits), value) != value:
                        return False
                    setters[place, bits] += cells if bits else []
            pairs = {pair for cells in setters.values() for pair in combinations(sorted(cells), 2)}
            if pairs != (set() if value == "." else PEERS):
                return False
        return True


class Array:
    def __init__(self, machine, size):
        self.machine, self.size, self.items = machine, size, {}
        machine.arrays += 1
        self.number = machine.arrays

    def __getitem__(self, index):
        if self.machine.reaches(index, self.size):
            self.machine.tested.add((self.number, index))
        return self.items.get(index, 0)

    def __setitem__(self, index, bits):
        if self.machine.reaches(index, self.size):
            self.machine.written[self.number, index] = bits
            self.items[index] = bits * self.machine.remembers
