"""XML, such as OpenSudoku's."""

import random
import re
from xml.sax.saxutils import quoteattr

import pytest
from boards import CONFLICT, SHORT, VALID
from command import check, records, summary
from files import BLOCK, LINE_ENDS, awkward_text, bank, cells_of, pick, places_of, refusal, save


def document(*parts):
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', "<opensudoku>", *parts, "</opensudoku>"])


@pytest.mark.parametrize("end", LINE_ENDS)
def test_attributes_over_many_blocks(end):
    rng = random.Random(end)
    games = [(awkward_text(rng), board) for board in bank(7000)]
    text = document(*(f'<game note={quoteattr(note)} data="{board}"/>' for note, board in games)).replace(
        "\n", end
    )
    assert len(text) > 3 * BLOCK
    found = records("--keep", "note", save(text))
    assert pick(found, "index", "field", "cells", "kept") == [
        (i, "data", cells_of(board), {"note": note}) for i, (note, board) in enumerate(games)
    ]
    assert pick(found, "line", "column") == places_of(text, [at.end() for at in re.finditer('data="', text)])


@pytest.mark.parametrize(
    "pattern",
    [
        "{}",
        "\n  {}\n",
        "<![CDATA[{}]]>",
        "<!-- hard -->{}",
        "{}<by>Ann</by>",
        "<by>Ann</by>{}",
        "<by/>{}<by/>",
    ],
)
def test_the_text_of_an_element(pattern):
    boards = bank(7000)
    text = document(*(f"<game>{pattern.format(board)}</game>" for board in boards))
    found = records(save(text))
    assert pick(found, "index", "cells") == [*enumerate(map(cells_of, boards))]
    assert pick(found, "line", "column") == places_of(
        text, [at.start() for at in re.finditer(r"[\d.]{81}", text)]
    )


@pytest.mark.parametrize(
    "damaged", [f"<game>{SHORT}</game>", "<game>lost</game>", "<game></game>", "<game/>"]
)
def test_a_damaged_element_keeps_its_turn(damaged):
    found = records(save(document(*[f"<game>{VALID}</game>"] * 3, damaged, f"<game>{CONFLICT}</game>")))
    assert pick(found, "index", "line", "status")[3:] == [(3, 6, "malformed"), (4, 7, "conflict")]


def test_a_comment_holds_no_board():
    assert pick(
        records(save(document(f'<!-- <game data="{CONFLICT}"/> -->', f'<game data="{VALID}"/>'))), "ok"
    ) == [True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_names_need_not_be_ascii(encoding):
    text = document(f'<énigme größe="9" donnée="{VALID}"/>')
    assert pick(records(save(text.encode(encoding))), "field", "column") == [("donnée", 27)]


def test_a_field_may_first_appear_late():
    save(document(*[f'<game data="{VALID}"/>'] * 3000, f'<game id="7" late="{CONFLICT}"/>'))
    assert pick(records("--field", "late", "--keep", "id", "input"), "status", "kept") == [
        ("conflict", {"id": "7"})
    ]


def test_a_cut_file_is_checked_up_to_the_cut():
    save(document(*[f'<game data="{VALID}"/>'] * 3)[:-40])
    assert check("input").err.startswith("input:5:1: error: the XML is broken")
    assert pick([summary("input")], "valid", "complete") == [(2, False)]


def test_refusals():
    assert "entities" in refusal(f'<!DOCTYPE a [<!ENTITY b "{VALID}">]><a>&b;</a>')
    assert "limit of 256" in refusal(document("<a>" * 300))
    assert "no attribute or element" in refusal(document("<name>Easy</name>"))
