"""Chats, mistakes and rewards."""

import json
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from plain_sudoku import solved

import validoku

PUZZLE, FULL = "1..4.4....1.2...", "1234342143122143"
HALF = FULL[:8] + PUZZLE[8:]


def said(text):
    return {"role": "assistant", "content": text}


class Response:
    """As the clients of chat APIs return it."""

    def model_dump(self):
        return {"choices": [{"message": said(FULL)}]}


def test_chats():
    chats = [said(FULL), [{"role": "user", "content": PUZZLE}, said(FULL)], Response(), FULL]
    assert [validoku.grade(PUZZLE, chat).status for chat in chats] == ["correct"] * 4
    assert validoku.grade_many([PUZZLE] * 4, chats).ok.all()
    assert validoku.grade_many([PUZZLE] * 2, pa.array([[said(FULL)], [said("No.")]])).ok.tolist() == [
        True,
        False,
    ]
    assert validoku.grade(PUZZLE, [{"role": "user", "content": FULL}]).status == "unreadable"


def test_progress_in_a_batch():
    results = validoku.grade_many(
        [PUZZLE] * 3 + ["1" * 16], [FULL, HALF, "13" + PUZZLE[2:], FULL], mistakes=True
    )
    np.testing.assert_equal(results.progress, [1, 5 / 11, 0, np.nan])
    assert results.summary["progress"] == pytest.approx(16 / 33)
    assert (results[2].mistakes, results.to_pandas()["progress"][0]) == ([(1, 2)], 1)
    assert "(3)" in str(results[2])
    assert "( ) mistake" in str(results[2])
    assert validoku.grade_many([PUZZLE], [FULL]).progress is None


SOLVED = np.array(solved(9))
PUZZLES = np.tile(np.where(np.arange(81) % 4, SOLVED, 0), (200, 1))


def test_mask_tokens_are_wrong_cells():
    is_masked = np.random.default_rng(1).random(PUZZLES.shape) < 0.03
    for token in 10, -100:
        results = validoku.grade_many(PUZZLES, np.where(is_masked, token, SOLVED), mistakes=True)
        np.testing.assert_equal(results.ok, ~is_masked.any(axis=1))
        np.testing.assert_allclose(results.cell_accuracy, 1 - is_masked.mean(axis=1))
        np.testing.assert_allclose(results.blank_accuracy, 1 - is_masked[:, ::4].mean(axis=1))
        assert results.summary["cell_accuracy"] == pytest.approx(1 - is_masked.mean())
        assert not results.conflict_count.any()


@pytest.mark.parametrize(("offset", "answer_offset"), [(None, -1), (0, -1), (1, -1), (None, 1)])
def test_predictions_in_other_classes(offset, answer_offset):
    puzzles, answers = PUZZLES + (offset or 0), np.tile(SOLVED, (200, 1)) + answer_offset
    with pytest.raises(ValueError, match=f"answer_offset={answer_offset}"):
        validoku.grade_many(puzzles, answers, offset=offset)
    assert validoku.grade_many(puzzles, answers, offset=offset, answer_offset=answer_offset).ok.all()


@pytest.mark.parametrize(
    "form",
    [
        lambda answers: answers,
        lambda answers: answers.reshape(200, 3, 9, 9),
        lambda answers: answers.tolist(),
        lambda answers: [[f"It is {''.join(map(str, each))}." for each in samples] for samples in answers],
    ],
)
def test_samples(form):
    answers = np.tile(SOLVED, (200, 3, 1))
    answers[:100, :2, 0] = 2
    results = validoku.grade_many(PUZZLES, form(answers), mistakes=True)
    np.testing.assert_equal(results.ok, (answers == SOLVED).all(axis=2))
    assert results.summary["pass_at"] == pytest.approx({"1": 2 / 3, "2": 5 / 6, "3": 1})
    assert results.blank_accuracy.shape == results.status.shape == results.cells.shape[:2] == (200, 3)
    assert (results[0, 1].mistakes, results[0, 2].ok, len(results.to_pandas())) == ([(1, 1)], True, 600)


def test_samples_of_small_boards_are_no_rows():
    puzzles, answers = np.zeros((2, 16), int), np.tile(solved(4), (2, 16, 1))
    assert validoku.grade_many(puzzles, answers).ok.shape == (2, 16)
    assert validoku.grade_many(puzzles, answers[:, 0].reshape(2, 4, 4).tolist()).ok.tolist() == [True, True]


def test_stored_solutions():
    latin = [[(row + column) % 4 + 1 for column in range(4)] for row in range(4)]
    assert validoku.grade("." * 16, latin, solution=latin).status == "correct"
    results = validoku.grade_many(["." * 16] * 2, [FULL, latin], solution=np.array([latin] * 2))
    assert results.status.tolist() == ["mismatch", "correct"]


def test_only_real_work_is_paid():
    replies = [f"<think>{HALF}</think>{FULL}", [said(HALF)], PUZZLE, "I cannot.", "2" + FULL[1:], "", None]
    columns = {
        "prompts": ["Solve"] * 7,
        "solution": ["other"] * 7,
        "level": [9] * 7,
        "trainer_state": object(),
    }
    assert validoku.reward(completions=replies, puzzle=[PUZZLE] * 7, **columns) == [1, 5 / 22, 0, 0, 0, 0, 0]


def test_mixed_sizes_and_a_tag():
    boards = [solved(side) for side in (4, 6, 9, 16)]
    puzzles = [[0, *cells[1:]] for cells in boards]
    replies = [f"<answer>{' '.join(map(str, cells))}</answer>" for cells in boards]
    assert validoku.reward(replies, puzzles, answer_tag="answer") == [1] * 4
    assert validoku.reward([FULL, f"<a>{FULL}</a>"], PUZZLE, answer_tag="a") == [0, 1]


def test_only_a_correct_answer_may_be_paid():
    assert validoku.reward([FULL, HALF], PUZZLE, partial_credit=0) == [1, 0]
    assert validoku.reward([], []) == []


def test_entries_must_stand_together():
    assert validoku.reward(["1" * 16], "." * 16) == [4 / 16 / 2]


def test_options_count_as_keywords_and_as_columns():
    replies, empty = [FULL, "1234341243212143"], "." * 16
    assert [each == 1 for each in validoku.reward(replies, empty, variant="diagonal")] == [False, True]
    assert validoku.reward(replies, empty, variant=("diagonal", "antiking"))[1] < 1
    paid = validoku.reward([FULL] * 4, empty, variant=["diagonal", "classic", None, ""])
    assert [each == 1 for each in paid] == [False, True, True, True]
    assert validoku.reward([FULL] * 2, empty, box=[1, 4], size=[4, 4]) == [1, 1]
    with pytest.raises(ValueError, match="diagnal"):
        validoku.reward([FULL], empty, variant="diagnal")


@pytest.mark.parametrize(
    "column",
    [{"cages": [[], [[0, 1]]]}, {"variant": [None, "killer"]}, {"info": [{}, {"is_diagonal": True}]}],
)
def test_a_column_that_states_other_rules_raises(column):
    with pytest.raises(ValueError, match=r"puzzle 1: .* other rules"):
        validoku.reward([FULL] * 2, PUZZLE, **column)
    assert validoku.reward([FULL] * 2, PUZZLE, ignore_rules=True, **column) == [1, 1]


def test_rules_in_prose_get_a_warning():
    with pytest.warns(UserWarning, match="may describe other rules"):
        assert validoku.reward([FULL], [PUZZLE], rules=["Normal Sudoku rules apply, as they always do."]) == [
            1
        ]


def test_a_puzzle_in_a_chat_and_an_answer_in_json():
    prompt = [
        {"role": "system", "content": f"For example: {FULL}"},
        {"role": "user", "content": f"Solve {PUZZLE}"},
    ]
    assert validoku.reward([{"answer": FULL, "puzzle": PUZZLE}], [prompt]) == [1]


def test_no_reward_depends_on_another():
    replies = ["0123232032011032", "ABCDCDBADCABBADC", "1111", HALF, FULL]
    for many in replies:
        assert validoku.reward([many] * 50 + replies, PUZZLE)[50:] == [
            validoku.reward([each], PUZZLE)[0] for each in replies
        ]


def test_a_bad_puzzle_raises():
    with pytest.raises(ValueError, match=r"puzzle 1 .* conflict"):
        validoku.reward([FULL] * 2, [PUZZLE, "11" + "." * 14])
    with pytest.raises(ValueError, match="1 puzzles, but 2"):
        validoku.reward([FULL] * 2, [PUZZLE])


@pytest.mark.parametrize(
    ("path", "shape"),
    [("s", lambda text: text), ("s.text", lambda text: {"text": text}), ("s", lambda text: [said(text)])],
)
def test_samples_in_parquet(path, shape, tmp_path):
    samples = [[shape(FULL), shape("No.")], [shape(HALF)] * 3]
    pq.write_table(pa.table({"s": samples, "p": [PUZZLE] * 2}), tmp_path / "results")
    command = [sys.executable, "-m", "validoku", "grade", "--summary", "--format=jsonl", "--puzzle=p"]
    done = subprocess.run(
        [*command, f"--answer={path}", tmp_path / "results"], capture_output=True, timeout=60
    )
    counts = json.loads(done.stdout)
    assert (counts["pairs"], counts["incomplete"], counts["pass_at"]) == (5, 3, {"1": 0.25, "2": 0.5})
