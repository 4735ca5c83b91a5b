"""Canonical forms, fingerprints and duplicates."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from plain_sudoku import solved

import validoku

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
CELLS = np.array([int(cell) for cell in PUZZLE.replace(".", "0")], np.uint8)
TURNED = np.array([0, 9, 8, 7, 6, 5, 4, 3, 2, 1], np.uint8)[CELLS.reshape(9, 9).T[::-1]].ravel()
OTHER = np.array(solved(9), np.uint8)


def test_stored_forms_never_change():
    """People store these, so a release must give just what the first one did."""
    least = "000000001000002034156000270000008000000051002329740000001600900003400700280910450"
    assert "".join(map(str, validoku.canonical(PUZZLE))) == least
    assert validoku.canonical("1..4.4....1.2...") == [0, 0, 0, 1, 0, 1, 2, 0, 0, 0, 3, 0, 2, 0, 0, 0]
    assert validoku.fingerprints([PUZZLE]).tobytes().hex() == "203aecb79facdb7196c383eed405a4b4"


def test_equal_just_for_equivalent_boards():
    assert validoku.canonical(CELLS) == validoku.canonical(TURNED) != validoku.canonical(OTHER)
    prints = validoku.fingerprints(np.array([CELLS, OTHER, TURNED] * 1000) + 1, offset=1, threads=3)
    assert prints.nbytes == 16 * 3000
    assert (prints[::3] == prints[2::3]).all()
    assert len(set(prints)) == 2
    assert len(validoku.fingerprints([])) == 0


def test_a_fingerprint_stays_whole_in_other_libraries():
    boards = np.where(np.random.default_rng(1).random((500, 81)) < 0.4, OTHER, 0)
    prints = validoku.fingerprints(boards)
    assert {len(each) for each in pa.array(prints).to_pylist()} == {16}
    assert pd.DataFrame({"print": prints})["print"].nunique() == 500


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("11" + "." * 79, {}, "repeated"),
        (PUZZLE[1:], {}, "80 cells"),
        (solved(16), {}, "side of 9"),
        ("." * 81, {"variant": "diagonal"}, "variants"),
    ],
)
def test_refusals(board, options, cause):
    with pytest.raises(ValueError, match=cause):
        validoku.canonical(board, **options)
    with pytest.raises(ValueError, match=cause):
        validoku.fingerprints([board], **options)


@pytest.mark.parametrize("distinct", ["exact", "equivalent"])
def test_a_batch_has_the_duplicates_of_its_file(distinct, tmp_path):
    boards = np.array([CELLS, OTHER, TURNED, CELLS, CELLS * 0 + 1, CELLS * 0 + 1])
    np.save(tmp_path / "bank.npy", boards)
    read = list(validoku.read(tmp_path / "bank.npy", distinct=distinct))
    results = validoku.check_many(boards, distinct=distinct)
    assert results.duplicate_of.tolist() == [-1, -1, 0 if distinct == "equivalent" else -1, 0, -1, -1]
    assert results.ok.tolist() == [each.ok for each in results] == [each.ok for each in read]
    assert read[3].duplicate_of == {"file": str(tmp_path / "bank.npy"), "line": None, "index": 0}
    assert results[3].message == "identical to board 0"


def test_keys_are_not_compared(tmp_path):
    first, second = OTHER * (np.arange(81) < 9), OTHER * (np.arange(81) < 20)
    boards = np.array([OTHER, first, OTHER, second, OTHER, OTHER, CELLS, OTHER])
    np.save(tmp_path / "bank.npy", boards)
    results = validoku.check_many(boards, distinct="equivalent")
    assert results.duplicate_of.tolist() == [-1, -1, -1, -1, -1, 0, -1, 0]
    assert results.ok.tolist() == [each.ok for each in validoku.read(tmp_path / "bank.npy", distinct="exact")]
    assert validoku.check_many([OTHER], against=[first, OTHER]).ok.all()
    assert len(validoku.fingerprints(boards)) == len(boards)


def test_a_batch_against_another():
    results = validoku.check_many([OTHER, OTHER, TURNED], against=["1" * 81, PUZZLE])
    assert (results.duplicate_of.tolist(), results.summary["duplicates"]) == ([-1, -1, 1], 1)
    assert results[2].message == "a disguised copy of board 1"
    with pytest.raises(ValueError, match="board 1 of against is malformed"):
        validoku.check_many([PUZZLE], against=[PUZZLE, PUZZLE[1:]])
