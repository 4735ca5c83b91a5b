"""Which files of a folder are checked, which are only counted, and which are errors."""

import gzip
import io
import os
import pickle
import random
import zipfile
from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID
from command import check, records, run, summary, write
from files import BLOCK, npy, pick, save

NOISE = random.Random(1).randbytes(3000)
NOTE = "Some words of a long note.\n"
LONG_NOTES = NOTE * (3 * BLOCK // len(NOTE))


def zip_of(*names, content="text"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in names:
            archive.writestr(name, content)
    return packed.getvalue()


NO_BOARDS = {
    "empty": "",
    "notes": NOTE,
    "long notes": LONG_NOTES,
    "packed notes": gzip.compress(NOTE.encode()),
    "notes in UTF-16": NOTE.encode("utf-16"),
    "png": b"\x89PNG\r\n\x1a\n" + NOISE,
    "jpeg": b"\xff\xd8\xff\xe0" + NOISE,
    "pdf": "%PDF-1.7\n",
    "program": b"\x7fELF\2\1\1" + bytes(9) + NOISE,
    "pyc": b"\xa7\r\r\n" + bytes(12) + NOISE,
    "noise": NOISE,
    "jar": zip_of("META-INF/MANIFEST.MF", "Main.class", content="xl/ a.npy data.pkl"),
    "docx": zip_of("[Content_Types].xml", "word/document.xml"),
    "json": '{"name": "game", "private": true}',
    "json with comments": '{\n  "options": {\n    // for old browsers\n    "target": "es5",\n  }\n}\n',
    "xml": '<?xml version="1.0"?>\n<project><name>game</name></project>\n',
    "broken xml": '<?xml version="1.0"?>\n<project><name>this & that</project>\n',
    "xml with entities": '<!DOCTYPE svg [<!ENTITY red "#f00">]>\n<svg fill="&red;"/>\n',
}
MAY_HOLD_BOARDS = {
    "na.csv": b"id,puzzle\n1,#N/A\n",
    "x.txt": VALID.replace(".", "x").encode(),
    "damaged board": SHORT,
    "damaged board after notes": LONG_NOTES + SHORT,
    "damaged field": f"id,puzzle\n1,{SHORT}\n",
    "zeros in a bank": f"{VALID}\n".encode() + bytes(4096),
    "cut json": '{"puzzle": "53..7',
    "board past a break in json": f'{{"a": {{"b": 1 1}},\n"puzzle":\n"{VALID}"\n}}',
    "board past a break in xml": f'<?xml version="1.0"?>\n<a>&<b>\n{VALID}\n</b></a>',
    "cut gzip": gzip.compress(NOTE.encode())[:-10],
    "cut npy": npy([0] * 81, (1, 81))[:20],
    "sqlite": b"SQLite format 3\0" + NOISE,
    "parquet": b"PAR1" + NOISE,
    "xlsx": zip_of("[Content_Types].xml", "xl/workbook.xml"),
    "npz": zip_of("boards.npy"),
    "xz": b"\xfd7zXZ\0" + NOISE,
    "pickle": pickle.dumps([VALID]),
    "lfs": "version https://git-lfs.github.com/spec/v1\n",
}


@pytest.fixture(autouse=True)
def _folders(_own_folder_and_environment):
    for folder in ("bank/b", "bank/.git", "elsewhere", "pair"):
        Path(folder).mkdir(parents=True)
    for name in ("bank/c", "bank/b/é", "bank/a", "bank/.hidden", "bank/.git/x", "elsewhere/x", "pair/z"):
        write(name, VALID)
    write("bank/README.md", "# Puzzles", "From 2020, in 3 levels.")
    write("bank/empty")


def test_a_folder_is_walked_in_order():
    result = check("--all", "--strict", "--format=jsonl", "bank/")
    assert (result.status, pick(result.records, "file")) == (0, ["bank/a", "bank/b/é", "bank/c"])
    assert (
        result.err
        == "bank/README.md: note: this file has no board\nbank/empty: note: this file has no board\n"
    )
    assert run("bank").lines == ["3 boards: 3 valid, 0 with conflicts, 0 malformed; 2 files with no board"]
    assert pick([summary("--distinct=exact", "bank")], "skipped_files", "duplicates") == [(2, 2)]
    assert check("--summary", "--format=csv", "bank").rows[0]["skipped_files"] == "2"
    assert summary("--against=bank", "elsewhere")["duplicates"] == 1


@pytest.mark.parametrize("name", NO_BOARDS)
def test_a_file_with_nothing_like_a_board_is_counted(name):
    assert check(save(NO_BOARDS[name], "pair/odd")).status == 2
    assert check("--strict", "pair") == (
        0,
        "1 board: 1 valid, 0 with conflicts, 0 malformed; 1 file with no board\n",
        "",
    )


@pytest.mark.parametrize("name", MAY_HOLD_BOARDS)
def test_a_damaged_or_refused_file_is_an_error(name):
    save(MAY_HOLD_BOARDS[name], "pair/odd")
    result = check("pair")
    assert result.status == 2
    assert "pair/odd" in result.out + result.err
    assert "with no board" not in result.out


@pytest.mark.parametrize(
    "start",
    [
        "<!DOCTYPE html>\n<html><head><meta charset=utf-8></head>",
        '<!-- built -->\n<HTML lang="en"><body>',
        '<?xml version="1.0"?>\n<html><body>&nbsp;',
        '<template>\n<Board @move="play" />',
        '<a href="docs"><img src="logo.png"></a>',
        "<svelte:head>\n<title>{name}</title>",
        '<div *ngIf="ready">\n<br>',
    ],
)
def test_a_web_page_is_text(start):
    assert "no boards found" in check(write("pair/page", start)).err
    assert check("pair").status == 0
    write("pair/page", start, "<pre>", CONFLICT, "</pre>")
    assert pick(records("pair"), "status") == ["conflict", "valid"]


def test_options_for_a_bank_do_not_fail_the_notes_beside_it():
    write("pair/z", f'{{"puzzle": "{VALID}", "id": 1}}')
    for name in ("notes", "json with comments", "png"):
        save(NO_BOARDS[name], f"pair/{name}")
    for option in ("--field=puzzle", "--keep=id", "--input-format=json"):
        assert pick([summary(option, "pair")], "boards", "skipped_files", "complete") == [(1, 3, True)]
    write("pair/lines", VALID)
    assert check("--field=puzzle", "pair").status == 2


@pytest.mark.parametrize("option", ["--all", "--strict", "--distinct=exact", "--require=solvable"])
def test_a_late_first_board_is_reported_as_if_its_file_were_named(option):
    notes = NOTE.replace(".", " and on" * 20) * 4000
    save(f"{notes}{VALID}\n{CONFLICT}\n", "pair/late")
    assert check(option, "pair") == check(option, "pair/late", "pair/z")


def test_a_file_with_no_board_gives_no_header():
    write("pair/a", "name,score", "Ann,3")
    write("pair/z", "id,puzzle", f"1,{VALID}")
    assert check("--emit=passed", "-q", "pair") == (0, f"id,puzzle\n1,{VALID}\n", "")


@pytest.mark.parametrize("folder", ["bank", "bank/", "./bank"])
@pytest.mark.parametrize(
    ("globs", "left"),
    [
        (["b"], "ac"),
        (["./b/"], "ac"),
        (["é"], "ac"),
        (["b/é"], "ac"),
        (["*/é", "a"], "c"),
        (["bank", "bank/a", "x/b", ""], "aéc"),
    ],
)
def test_exclude_takes_names_and_relative_paths(folder, globs, left):
    found = records(*(f"--exclude={glob}" for glob in globs), folder)
    assert "".join(name[-1] for name in pick(found, "file")) == left


def test_exclude_holds_in_every_folder_and_for_no_named_file():
    assert pick(records("--exclude=z", "--exclude=b/*", "bank", "pair/z"), "file") == [
        "bank/a",
        "bank/c",
        "pair/z",
    ]
    assert summary("--exclude=*.md", "bank")["skipped_files"] == 1
    assert "--exclude" in check("--exclude=x", "--against=elsewhere", "bank").err


def test_a_folder_with_no_board():
    write("pair/z", "Nothing here.")
    assert check("pair").status == 2
    assert "names no board" in check("--against=pair", "bank").err


def test_links_and_pipes_in_a_folder():
    Path("bank/loop").symlink_to("..")
    Path("bank/link").symlink_to("a")
    os.mkfifo("bank/pipe")
    assert pick(records("bank"), "file") == ["bank/a", "bank/b/é", "bank/c", "bank/link"]
