"""Users' text stays text: it drives no terminal and starts no formula."""

import os
import unicodedata

import pytest
from boards import CONFLICT, VALID, line, sparse
from command import check, records, run, write

# The last is the lone byte 0x9B, which is no UTF-8 and starts a sequence on an 8-bit terminal.
CONTROLS = ["\033", "\a", "\b", "\x7f", "\x9b", "\u202e", "\udc9b"]


def assert_harmless(result):
    text = (result.out + result.err).replace("\n", "")
    assert text
    assert not [character for character in text if unicodedata.category(character) in ("Cc", "Cf")]


def raw(text):
    return text.encode(errors="surrogateescape")


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_control_codes_in_boards_and_file_names(form):
    for control in CONTROLS:
        name = os.fsdecode(raw(f"a{control}[2J"))
        write(name, VALID, VALID[:40] + control + VALID[41:], f"Title {control}[2J", CONFLICT, VALID)
        result = check("--format", form, "--all", "--strict", name, name + ".gone")
        assert result.status == 2
        assert "malformed" in result.out
        assert_harmless(result)


@pytest.mark.parametrize(
    "arguments", ["{}", "check --{}", "check --format={}", "check --box={}", "check -{}"]
)
def test_control_codes_in_arguments(arguments):
    result = run(*map(raw, arguments.format("".join(CONTROLS)).split(" ")))
    assert result.status == 2
    assert_harmless(result)


def test_a_file_name_cannot_forge_a_line_of_the_report():
    result = check(write("a\n1 board: 1 valid\r\tb", CONFLICT))
    assert result.lines[0].startswith(r"a\x0a1 board: 1 valid\x0d\x09b:1:81: conflict")


@pytest.mark.parametrize("name", ['"a\\b"', "a\n\033b", "数独 é 🧩", "a\u2028b"])
def test_jsonl_gives_a_file_name_back(name):
    assert [record["file"] for record in records(write(os.fsdecode(raw(name)), VALID))] == [name]


@pytest.mark.parametrize("name", [b"\xff", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82"])
def test_bytes_that_are_no_utf8(name):
    write(os.fsdecode(name), CONFLICT)
    assert check(name).out.startswith("".join(f"\\x{byte:02x}" for byte in name) + ":1:")
    assert records(name)[0]["file"] == "\ufffd" * len(name)


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "＝"])
def test_no_file_name_starts_a_formula(start):
    name = write(os.fsdecode(raw(start + "1+1")), CONFLICT)
    assert check("--format", "csv", "--", name).rows[0]["file"] == f"'{start}1+1"


@pytest.mark.parametrize("symbol", "=+@")
def test_no_symbol_starts_a_formula(symbol):
    board = line(sparse(4, r1c1=1, r1c2=2, r1c4=1, r2c3=3, r3c1=4), f".{symbol}abc")
    [row] = check("--format", "csv", "--alphabet", f"{symbol}abc", "--board", board).rows
    assert row["message"] == f"'{symbol} is repeated in row 1 (r1c1, r1c4)"
