"""Codes, and options as Python spells them."""

import pickle

import pytest
from plain_sudoku import CONFLICT, PUZZLE

import validoku

FROM_ZERO = [None if cell in ".0" else int(cell) - 1 for cell in PUZZLE]


@pytest.mark.parametrize(
    ("call", "code", "option", "words"),
    [
        (lambda: validoku.check(FROM_ZERO), "two_readings", "offset", "give offset=-1 if"),
        (lambda: validoku.is_valid(PUZZLE[1:]), "wrong_shape", None, "malformed board: 80 cells"),
        (lambda: validoku.candidates("x" + PUZZLE[1:], 1, 1), "bad_cell", None, "'x' in r1c1"),
        (lambda: validoku.fingerprints([CONFLICT]), "conflict", None, "board 0 is not valid"),
        (lambda: validoku.check(PUZZLE, size=9, box=(2, 3)), "usage", "box", "box=(2, 3) does not fit"),
        (lambda: validoku.check(PUZZLE, explain=True), "usage", "require", "explain=True needs a search"),
        (
            lambda: validoku.check(PUZZLE, require="unique", max_solutions=1),
            "usage",
            "require",
            "max_solutions=1 cannot tell one solution from many; require='unique' needs",
        ),
        (lambda: validoku.check(PUZZLE, size="--box 2x3"), "usage", "size", "not '--box 2x3'"),
    ],
)
def test_an_error_has_a_code_and_an_option(call, code, option, words):
    with pytest.raises(validoku.ValidokuError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError)
    assert (error.code, error.option) == (code, option)
    assert words in str(error)


def test_an_error_in_a_file_keeps_its_code(tmp_path):
    path = tmp_path / "notes.txt"
    for text, options, facts in [
        ("Nothing here.\n", {}, ("no_boards", None)),
        (f"{PUZZLE}\n{PUZZLE}\nThe end\n", {"strict": True}, ("bad_input", "strict")),
    ]:
        path.write_text(text)
        with pytest.raises(validoku.ValidokuError, match=r"notes\.txt: ") as caught:
            list(validoku.read(path, **options))
        assert (caught.value.code, caught.value.option) == facts


def test_a_report_has_a_code_and_an_option():
    reports = validoku.check_many([PUZZLE, PUZZLE, CONFLICT, "1" + "." * 15], distinct="exact")
    assert [(report.code, report.option) for report in reports] == [
        (None, None),
        ("duplicate", None),
        ("conflict", None),
        ("other_size", "size"),
    ]
