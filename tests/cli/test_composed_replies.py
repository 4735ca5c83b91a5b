"""Replies that are put together at random: thoughts, drafts, an answer, talk, an end token and a chat."""

import json
import random

import pytest
from boards import line
from command import grade
from files import save
from replies import SHAPES, STYLES, Case, joined, lines, packed

REASONING = [
    "Row 1 lacks 2, 3 and 4, so (1, 2) is 2.",
    "Block 1 first. Column 3 needs a 4, and box 2 has no 1.",
    "Let me check each row again. Hmm, that does not work.",
    "Wait, r2c3 = 1 is forced.",
]
THOUGHTS = [
    "<think>{}</think>",
    "<think> Block 1 first. {}\n</think>\n",
    "<thinking>\n{}\n</thinking>",
    "Let me see. <thought>{}</thought>",
    "<REASONING>{}</REASONING>\n",
    "[THINK]{}[/THINK]",
    "{}\n</think>\n",
    "<think>I will close with `</think>`. {} <answer>1</answer></think>",
]
LEADS = [
    "Final answer:\n",
    "Wait, that fails. Here is the corrected grid:\n",
    "After checking, the solution is:\n\n",
]
TOKENS = [
    "",
    "",
    "</s>",
    "<|im_end|>",
    "<|eot_id|><|endoftext|>",
    "<end_of_turn>\n<eos>",
    "<\uff5cend\u2581of\u2581sentence\uff5c>",
]
MARKS = [
    lambda rows: f"<answer>\n{lines(rows)}\n</answer>",
    lambda rows: f"$\\boxed{{{packed(rows)}}}$",
    lambda rows: (
        f"\\boxed{{\\begin{{array}}{{c}}\n{lines(rows, ' & ', after=' ' + 2 * chr(92))}\n\\end{{array}}}}"
    ),
    lambda rows: f"```json\n{json.dumps({'answer': packed(rows), 'note': 'done, {sic}'})}\n```",
    lambda rows: json.dumps({"Solution": rows}),
]


def said(text):
    return {"role": "assistant", "content": text}


def chats(text, other):
    """`other` is a board that someone else has written."""
    parts = [{"type": "text", "text": text}, {"type": "text", "text": "All 9 rows are fine."}]
    return [
        *[text] * 6,
        [{"role": "user", "content": other}, said(text), {"role": "tool", "content": other}],
        said([{"type": "thinking", "thinking": other}, *parts]),
        [{"from": "gpt", "value": other}, {"from": "gpt", "value": text}, {"from": "human", "value": other}],
        {"conversations": [{"from": "system", "value": other}, {"from": "assistant", "value": text}]},
        [{"type": "ai", "data": {"content": text}}, {"type": "human", "data": {"content": other}}],
        {"output": [said(parts[:1]), {"type": "function_call_output", "output": other}]},
        [said(text), {"content": other}],
    ]


def talk_about(case, rows):
    height, width = case.box
    columns = list(zip(*rows))
    boxes = [
        [value for row in rows[top : top + height] for value in row[left : left + width]]
        for top in range(0, case.size, height)
        for left in range(0, case.size, width)
    ]
    return [
        "",
        "Unique solution: 1",
        "Number of solutions: 1",
        "I hope this helps! It took 3 steps.",
        f"Row 1 contains {joined(rows[0], ',')} \u2713",
        f"The first row reads {joined(rows[0], '')}",
        f"Row 2: {joined(rows[1], '+')} = {sum(rows[1])}",
        "Let me verify the final answer:\n" + lines(rows[:-1], " ", "Row {}: ", " \u2713"),
        "Verification:\n" + lines(rows, ", ", "- Row {}: ")[: -case.size],
        "Columns:\n" + lines(columns, " ", "{}. "),
        "Here are the columns of the solution:\n" + lines(columns, ""),
        "**Checking the boxes**\n" + lines(boxes, ", ", "{}. [", "] OK"),
        "Check:\nRows:\n" + lines(rows) + "\nColumns:\n" + lines(columns) + "\nBoxes:\n" + lines(boxes),
        "Each row has every value:\n" + lines(map(sorted, rows), " ", "Row {}: "),
        lines(columns, ",", "Column {}: ", " \u2713"),
    ]


def compose(rng, case):
    """Returns a reply, and the cells of its answer or None."""
    names = rng.sample(range(1, case.size + 1), case.size)
    final, draft = rng.sample([case.cells, [names[value - 1] for value in case.wrong]], 2)
    styles = [
        style
        for name, style in STYLES.items()
        if not any(word in name for word in ("tag", "box", "latex array"))
    ]
    kind = rng.choice(["plain", "plain", "marked", "damaged", "none", "cut thought"])
    draft = case.cells if kind in ("damaged", "none", "cut thought") else draft
    thought = rng.choice(THOUGHTS[:6]) if kind == "cut thought" else rng.choice(THOUGHTS)
    work = f"{rng.choice(REASONING)}\n{rng.choice(styles)(case.rows(draft))}\n{rng.choice(REASONING)}\n"
    if kind == "cut thought":
        return thought.partition("{}")[0] + work, None
    if kind == "none":
        return thought.format(work) + "I cannot solve it.", None
    text = thought.format(work) * (rng.random() < 0.6) + work * (rng.random() < 0.6) + rng.choice(LEADS)
    rows = case.rows(final)
    if kind == "damaged":
        return text + rng.choice(styles)(rng.choice([rows[:2], rows[1:], [rows[0][1:], *rows[1:]]])), None
    if kind == "marked":
        return f"{text}{rng.choice(MARKS)(rows)}\nThat keeps each clue of {line(case.puzzle)}.", final
    return f"{text}{rng.choice(styles)(rows)}\n\n{rng.choice(talk_about(case, rows))}".rstrip(), final


@pytest.mark.parametrize("box", SHAPES, ids=str)
def test_only_the_assistants_final_answer_counts(box):
    rng, case = random.Random(str(box)), Case(*box)
    texts, finals = zip(*(compose(rng, case) for _ in range(1500)))
    replies = [rng.choice(chats(text + rng.choice(TOKENS), line(case.cells))) for text in texts]
    save("".join(json.dumps({"p": line(case.puzzle), "a": reply}) + "\n" for reply in replies))
    reports = grade("--all", "--format=jsonl", "--puzzle=p", "--answer=a", "input").records
    for reply, final, report in zip(replies, finals, reports, strict=True):
        # A grid full of repeats may pass for a damaged one.
        assert report["cells"] == final or (final != case.cells and not report["cells"]), reply
