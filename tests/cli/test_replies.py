"""An answer may be a model's whole reply."""

import csv
import io
import json

import pytest
from boards import line
from command import run
from files import save
from replies import SHAPES, STYLES, Case, joined, lines, packed


def statuses(case, replies, *options):
    """The same for JSON Lines and for CSV."""
    puzzle = line(case.puzzle)
    rows = io.StringIO()
    csv.writer(rows).writerows([("puzzle", "reply"), *[(puzzle, reply) for reply in replies]])
    documents = "".join(json.dumps({"puzzle": puzzle, "reply": reply}) + "\n" for reply in replies)
    found = [
        [
            pair["status"]
            for pair in run(
                "grade", "--all", "--format=jsonl", "--answer=reply", *options, save(text)
            ).records
        ]
        for text in (documents, rows.getvalue())
    ]
    assert found[0] == found[1]
    return found[0]


def misgraded(case, write, expected):
    found = statuses(case, [write(style) for style in STYLES.values()])
    return {name: status for name, status in zip(STYLES, found, strict=True) if status != expected}


@pytest.fixture(params=SHAPES, ids=str)
def case(request):
    return Case(*request.param)


def test_every_style_is_read(case):
    assert misgraded(case, lambda style: style(case.rows(case.cells)), "correct") == {}


def test_the_last_board_is_the_answer(case):
    def reply(draft, final):
        return lambda style: (
            f"The puzzle:\n{lines(case.rows(case.puzzle))}\n\nRow 1 lacks 2, 3 and 4, so (1, 2) is 2.\n"
            f"First try:\n{style(case.rows(draft))}\n\nWait, let me redo that.\n{style(case.rows(final))}"
        )

    assert misgraded(case, reply(case.wrong, case.cells), "correct") == {}
    assert misgraded(case, reply(case.cells, case.wrong), "conflict") == {}


@pytest.mark.parametrize("harm", ["a cell short", "a row short", "a cell over", "a value too big"])
def test_a_damaged_answer_never_falls_back_on_a_draft(case, harm):
    rows = case.rows(case.cells)
    rows[2:3] = {
        "a cell short": [rows[2][1:]],
        "a row short": [],
        "a cell over": [[*rows[2], 1]],
        "a value too big": [[case.size + 1, *rows[2][1:]]],
    }[harm]
    draft = f"Draft:\n{lines(case.rows(case.cells))}\n\nNow the final one.\n"
    assert misgraded(case, lambda style: draft + style(rows), "unreadable") == {}


def test_checks_after_the_answer_are_no_boards(case):
    rows = case.rows(case.cells)
    answer = f"{lines(rows)}\n\nLet me verify.\n"
    checks = [
        lines(zip(*rows), ", ", "Column {}: ", " ✓"),
        lines(zip(*rows), " ", "- **Col {}**: [", "]"),
        lines(rows, ", ", "Row {}: ", " ✓"),
        f"Each row has {joined(range(1, case.size + 1), ', ')} once. Time: 0.000123456789012 s...",
        f"Row 1: {joined(rows[0], ' ')} is fine, and so on.",
    ]
    assert statuses(case, [answer + check for check in checks]) == ["correct"] * len(checks)


def test_a_reply_that_is_cut_off_is_unreadable(case):
    rows = case.rows(case.cells)
    draft = f"{lines(rows)}\nAgain:\n"
    cut = [draft + lines(rows[:2])[:-2], draft + lines(rows[1:2]), draft + packed(rows)[: -case.size]]
    assert statuses(case, cut) == ["unreadable"] * len(cut)


def test_no_board_is_unreadable_and_the_run_goes_on(case):
    other = Case(2, 4)
    replies = ["", "I cannot solve this.", "null", lines(other.rows(other.cells)), line(case.cells)]
    assert statuses(case, replies) == ["unreadable"] * 4 + ["correct"]


def test_a_file_may_be_the_one_reply_to_one_puzzle(case):
    reply = (
        f"Let me try this one:\n{lines(case.rows(case.wrong))}\nNo, it is\n{lines(case.rows(case.cells))}\n"
    )
    result = run("grade", "--all", "--format=jsonl", save(line(case.puzzle), "puzzle"), save(reply, "reply"))
    assert [(pair["status"], pair["line"]) for pair in result.records] == [("correct", case.size + 3)]


@pytest.mark.parametrize("final", STYLES)
@pytest.mark.parametrize("draft", ["bare", "fence"])
def test_an_answer_cut_anywhere_never_falls_back_on_a_draft(draft, final, case):
    rows = case.rows([value % case.size + 1 for value in case.cells[::-1]])
    text = STYLES[final](rows)
    blank = STYLES[final]([[0] * case.size] * case.size)
    lead = next(at for at, (one, other) in enumerate(zip(text, blank, strict=False)) if one != other)
    start = text.index(str(rows[0][0]), lead) + 1
    replies = [
        f"{STYLES[draft](case.rows(case.cells))}\n{turn}\n{text[:end]}"
        for turn in ("No. Final answer:", "Wait, that fails, so let me redo it.")
        for end in range(start, len(text) + 1)
    ]
    found = statuses(case, replies)
    assert [reply for reply, status in zip(replies, found, strict=True) if status == "correct"] == []
    assert found[-1] == "changed_clue"


@pytest.mark.parametrize("length", [3, 9, 20, 39])
def test_a_short_final_answer_before_closing_words(length):
    case = Case(3, 3)
    final = f"On reflection, the answer is {line(case.cells)[:length]}.\nI hope that helps!"
    reply = f"{lines(case.rows(case.cells))}\n{final}"
    assert statuses(case, [reply]) == ["unreadable"]


def test_numbers_after_the_answer_are_no_attempt(case):
    endings = [
        "Confidence: 9",
        "Confidence: **10**",
        "Each row sums to 45",
        "It has the digits 1-9",
        "It took 12.345 seconds",
        "Number of solutions: 1",
        "1. Rows are fine.\n2. Columns are fine.",
        f"Every unit has {joined(range(1, case.size + 1), ', ')}",
        f"Column 1: {joined(case.cells[:3], ', ')}",
        lines(zip(*case.rows(case.cells)), ",", "C{}: "),
        "This solution is 100% right",
        "<|im_end|>",
    ]
    found = statuses(case, [f"{lines(case.rows(case.cells))}\n\n{ending}" for ending in endings])
    assert [ending for ending, status in zip(endings, found, strict=True) if status != "correct"] == []


TAGGED = {
    "<think>RIGHT</think>WRONG": "conflict",
    "<think>WRONG</think>RIGHT": "correct",
    "RIGHT\n</think>\nI give up.": "unreadable",
    "<THINK>RIGHT": "unreadable",
    "RIGHT <think>or WRONG</think> Done.": "correct",
    "<think><answer>RIGHT</answer></think>No.": "unreadable",
    "<answer>RIGHT</answer> and not WRONG": "correct",
    "<answer>WRONG</answer><Answer id=2>RIGHT</ANSWER>": "correct",
    "<answer>RIGHT</answer> No: <answer>1": "unreadable",
    "RIGHT\nMy answer is <answer>none</answer>.": "unreadable",
    "RIGHT\n<answer></answer>": "unreadable",
    "<answer>\nRIGHT": "correct",
    "I must put it in <answer> tags, after `<think>`. It is RIGHT": "correct",
    "I will use <answer></answer> tags: RIGHT": "correct",
    "Between <answer> and </answer> goes RIGHT": "correct",
    "<answer>RIGHT</answer>\nIt is in <answer>...</answer>, as asked, with no </think> tag.": "correct",
    "It is in <answer>RIGHT</answer> tags, and not WRONG": "correct",
    "[ANSWER]RIGHT[/ANSWER] and not WRONG": "correct",
    "<|channel|>analysis<|message|>RIGHT<|end|><|channel|>final<|message|>There is none.": "unreadable",
    "<|channel|>analysis<|message|>WRONG<|end|><|channel|>final<|message|>RIGHT<|return|>": "correct",
    '{"answer": "WRONG", "steps": [{"solution": "RIGHT"}]}': "conflict",
    '{"steps": [{"solution": "WRONG"}], "answer": "RIGHT", "sure": true}': "correct",
    "答案是RIGHT。": "correct",
    "['WRONG', 'RIGHT']": "unreadable",
}


def filled(case, text):
    return text.replace("RIGHT", line(case.cells)).replace("WRONG", line(case.wrong))


def test_thoughts_and_answer_elements(case):
    assert dict(zip(TAGGED, statuses(case, [filled(case, text) for text in TAGGED]), strict=True)) == TAGGED


def test_tags_whose_brackets_are_escaped(case):
    record = json.dumps({"p": line(case.puzzle), "a": filled(case, "<answer>RIGHT</answer> WRONG")})
    assert run("grade", "--answer=a", save(record.replace("<", "\\u003c"))).status == 0


def test_a_required_tag(case):
    wanted = {
        "RIGHT": "unreadable",
        "<answer>RIGHT</answer>": "unreadable",
        "<final>RIGHT": "unreadable",
        "<final>RIGHT</final> <final>WRONG": "correct",
        "<final>RIGHT</final> <FINAL>WRONG</FINAL>": "conflict",
    }
    found = statuses(case, [filled(case, text) for text in wanted] * 3, "--answer-tag=final")
    assert found == [*wanted.values()] * 3
    puzzles, answers = save(f"{line(case.puzzle)}\n" * 2, "p"), save(f"{line(case.cells)}\n" * 2, "a")
    assert "--answer-tag needs replies" in run("grade", "--answer-tag=final", puzzles, answers).err


@pytest.mark.parametrize("gap", ["\n", " "])
def test_long_reasoning_changes_nothing(gap, case):
    """Only the end of a long reply is parsed."""
    steps = f"In row 3 the cell r3c4 can only be 2, as the others are taken.{gap}" * 60
    draft = f"{lines(case.rows(case.wrong))}\n"
    assert (
        misgraded(case, lambda style: f"{draft}{steps}\n{style(case.rows(case.cells))}\n{steps}", "correct")
        == {}
    )
    assert statuses(case, [f"{draft}{steps}So it is {line(case.cells)}. {steps}", draft + steps]) == [
        "correct",
        "conflict",
    ]


def test_a_large_answer_may_be_in_numbers_or_in_letters():
    case = Case(4, 4)
    numbers = lines(case.rows(case.cells), " ", "{}. ")
    replies = [numbers, numbers, line(case.cells), f"{lines(case.rows(case.puzzle))}\nSo: {line(case.cells)}"]
    assert statuses(case, replies) == ["correct"] * 4


def test_words_in_place_of_an_answer_keep_its_place():
    case = Case(3, 3)
    puzzle, answer = line(case.puzzle), line(case.cells)
    turns = save(
        "\n".join([puzzle, answer, puzzle, "no solution", puzzle, "no solution", puzzle, answer]), "turns"
    )
    files = save("\n".join([puzzle] * 4), "p"), save(f"{answer}\nN/A\nN/A\n{answer}\n", "a")
    for arguments in (("--pairs", turns), files):
        pairs = run("grade", "--all", "--format=jsonl", *arguments).records
        assert [pair["status"] for pair in pairs] == ["correct", "unreadable", "unreadable", "correct"]


def test_a_new_answer_that_starts_as_the_draft_did_and_is_cut(case):
    rows = case.rows(case.cells)
    again = f"{lines(rows)}\n\nWait, I made a mistake. Let me redo it:\n"
    replies = [again + lines(rows[:2], " ", "Row {}: "), again + lines(rows[:2], " ", "Row {}: ", " ✓")]
    assert statuses(case, replies[:1]) == ["unreadable"]
    assert case.size == 4 or statuses(case, replies[1:]) == ["correct"]


def test_colours_in_latex_are_markup(case):
    def array(cells):
        rows = (" & ".join(rf"\textcolor{{red}}{{{value}}}" for value in row) for row in case.rows(cells))
        return "\\begin{array}{|c|}\n" + " \\\\\n".join(rows) + "\n\\end{array}"

    replies = [array(case.cells), f"{line(case.cells)}\nFinal answer:\n{array(case.wrong)}"]
    assert statuses(case, replies) == ["correct", "conflict"]


def test_a_range_of_values_is_no_row():
    case = Case(2, 2)
    rows = [[1, 2, 3, 4], [4, 3, 2, 1], [3, 4, 1, 2], [2, 1, 4, 3]]
    case.puzzle = [0] * 16
    assert statuses(case, [f"{lines(rows, ' ', 'Row {}: ')}\n\nEach row has 1-4."]) == ["correct"]
