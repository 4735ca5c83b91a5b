"""Writes the packages' option types from src/options/table.h. With --check, fails if they are stale."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "Made from src/options/table.h by scripts/option_types.py."

# Each type has the options of the one that it extends, and its own.
PARENTS = {"Board": None, "Search": "Board", "Check": "Search", "Grade": "Search", "Read": "Check"}
# The calls take these as arguments of their own, or set them themselves.
NOT_OFFERED = "puzzle answer solution join samples against against-field format all summary by color"

# By what the help calls the value: its type in Python and in TypeScript.
TYPES = {
    "": ("bool", "boolean"),
    "N": ("int", "number"),
    "K": ("int", "number"),
    "0|1": ("Literal[0, 1]", "0 | 1"),
    "N|any": ('int | Literal["any"]', 'number | "any"'),
    "RxC|none": ("tuple[int, int] | str", "readonly [number, number] | string"),
    "FILE": ("Any", "Board"),
}


@dataclass
class Option:
    name: str
    owner: str
    repeats: bool
    python: str
    typescript: str
    brief: str


def owner_of(row: dict[str, str], heading: str) -> str:
    if row["name"] in ("regions-field", "ignore-rules"):  # a lone board has no record
        return "Read"
    if heading in ("Pairs", "Solutions"):
        return row.get("command", "search").capitalize()
    return "Board" if heading in ("Boards", "Variants") else "Read"


def types_of(row: dict[str, str], text: str) -> tuple[str, str]:
    if (value := row.get("value", "")) in TYPES:
        return TYPES[value]
    if choices := [f'"{choice}"' for choice in row.get("choices", "").split()]:
        # To Python's checkers a list of names is a list of str, which a Literal would refuse.
        return "str" if ".repeats" in text else f"Literal[{', '.join(choices)}]", " | ".join(choices)
    return (
        ("str | int", "string | number") if value == "FIELD" or "TAKES_FIELD" in text else ("str", "string")
    )


def read_options() -> list[Option]:
    table = (ROOT / "src/options/table.h").read_text(encoding="utf-8").split("    {0},")[0]
    for name, words in re.findall(r'#define (\w+) (".*")', (ROOT / "src/options/option.h").read_text()):
        table = table.replace(name, words)
    options, heading = [], ""
    for text in table.split("\n    {")[1:]:
        row = dict(re.findall(r'\.(\w+) =\s+(?:HELP\(\s*)?"([^"]*)"', text))
        heading = row.get("heading", heading)
        if re.search("IN_LIBRARY|SET_BY", text) and row["name"] not in NOT_OFFERED.split():
            owner, repeats = owner_of(row, heading), ".repeats" in text
            options.append(Option(row["name"], owner, repeats, *types_of(row, text), row["brief"]))
    return options


def python_of(options: list[Option]) -> str:
    lines = [f'"""{NOTICE}"""', "", "from collections.abc import Sequence"]
    lines += ["from typing import Any, Literal, TypedDict", ""]
    for title, names in {
        "REPEATED": [each.name for each in options if each.repeats],
        "SWITCHES": [each.name for each in options if each.python == "bool"],
    }.items():
        lines.append(f"{title} = {{" + ", ".join(f'"{name}"'.replace("-", "_") for name in names) + "}")
    for owner, parent in PARENTS.items():
        lines += [
            "",
            "",
            f"class {owner}Options({parent + 'Options' if parent else 'TypedDict'}, total=False):",
        ]
        for each in (each for each in options if each.owner == owner):
            kind = each.python + f" | Sequence[{each.python}]" * each.repeats
            lines.append(
                f"    {each.name.replace('-', '_')}: {kind}{' | None' * (kind not in ('bool', 'Any'))}"
            )
    return "\n".join(lines) + "\n"


def typescript_of(options: list[Option]) -> str:
    lines = [
        f"// {NOTICE}",
        'import type { Board } from "./types.js";',
        "",
        "type OneOrMore<T> = T | readonly T[];",
    ]
    for owner, parent in PARENTS.items():
        lines += ["", f"export interface {owner}Options {f'extends {parent}Options ' if parent else ''}{{"]
        for each in (each for each in options if each.owner == owner):
            name = re.sub("-(.)", lambda match: match[1].upper(), each.name)
            kind = f"OneOrMore<{each.typescript}>" if each.repeats else each.typescript
            lines += [f"  /** {each.brief} */", f"  {name}?: {kind};"]
        lines.append("}")
    return "\n".join(lines) + "\n"


def main() -> None:
    options = read_options()
    files = {
        "python/validoku/_option_types.py": python_of(options),
        "js/src/options.ts": typescript_of(options),
    }
    for name, text in files.items():
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text, encoding="utf-8")
        elif (ROOT / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is stale: run python3 scripts/option_types.py")


if __name__ == "__main__":
    main()
