"""Parquet and Arrow files, through the package's command and through validoku.read."""

import datetime
import json
import os
import random
import signal
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from plain_sudoku import JIGSAW, numbers, rows, solved

import validoku
from validoku import _arrow_columns, _option_types, _options, _other_files

VALID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
CONFLICT = VALID[:80] + "5"
COMMAND = [sys.executable, "-m", "validoku"]


def write_ipc(new_writer):
    def write(table, path):
        with new_writer(path, table.schema) as writer:
            writer.write_table(table, max_chunksize=1000)

    return write


WRITERS = {
    "parquet": lambda table, path: pq.write_table(table, path, row_group_size=1000, write_page_checksum=True),
    "file": write_ipc(pa.ipc.new_file),
    "stream": write_ipc(pa.ipc.new_stream),
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, form="parquet", **columns):
    WRITERS[form](pa.table(columns), name)


def run(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=60)


def objects(*arguments, status):
    done = run(*arguments, "--format", "jsonl")
    assert done.returncode == status, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def names_read(path, **options):
    native = _options.settings_of(options, _option_types.ReadOptions).native
    return [column.name for column in next(_other_files.open_source(path.encode(), native))[1]]


@pytest.mark.parametrize("form", WRITERS)
def test_reports_name_the_file_the_row_and_the_column(form):
    boards = [VALID] * 2500
    boards[7], boards[2499] = None, CONFLICT
    save("data", form, id=range(2500), board=boards)
    missing, conflict = objects("check", "--keep", "id", "data", status=2)
    assert (missing["index"], missing["status"]) == (7, "malformed")
    place = [conflict[key] for key in ("file", "index", "field", "line", "column", "status")]
    assert place == ["data", 2499, "board", None, None, "conflict"]
    assert str(conflict["kept"]["id"]) == "2499"
    assert [board.index for board in validoku.read("data")] == list(range(2500))


def test_grades_two_columns_or_two_files():
    puzzles, answers = ["1..4.4....1.2..."] * 9000, ["So:\n1234\n3421\n4312\n2143"] * 8999 + ["No idea."]
    save("both", puzzle=puzzles, reply=answers)
    save("puzzles", puzzle=puzzles)
    save("answers", "stream", answer=["1234342143122143"] * 9000)
    [summary] = objects("grade", "--summary", "--puzzle", "puzzle", "--answer=reply", "both", status=1)
    assert (summary["correct"], summary["unreadable"]) == (8999, 1)
    [summary] = objects("grade", "--summary", "puzzles", "answers", status=0)
    assert summary["correct"] == 9000


def test_a_refused_file_does_not_hold_up_the_next(tmp_path):
    save("notes", note=["nothing to see here"] * 100_000)
    save("boards", board=[VALID] * 3)
    (tmp_path / "text").write_text(VALID)
    [summary] = objects("check", "--summary", "notes", "text", *["boards"] * 50, status=2)
    assert summary["valid"] == 151


def damaged(path, how):
    data = path.read_bytes()
    middle = len(data) // 2
    path.write_bytes(
        {
            "cut": data[:middle],
            "cut between batches": data[:-8],
            "doubled": data * 2,
            "overwritten": data[:middle] + b"\xfe" * 2000 + data[middle + 2000 :],
        }[how]
    )


@pytest.mark.parametrize(
    ("form", "how"),
    [(form, how) for form in WRITERS for how in ("cut", "overwritten")]
    + [("stream", "cut between batches"), ("stream", "doubled")],
)
def test_damage_is_never_a_quiet_short_read(tmp_path, form, how):
    generator = random.Random(1)
    boards = ["".join(c if generator.random() < 0.8 else "." for c in VALID) for _ in range(5000)]
    save("data", form, board=boards)
    damaged(tmp_path / "data", how)

    done = run("check", "--summary", "--format", "jsonl", "data")
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["complete"]) == (2, False)
    assert done.stderr.startswith("data: error: the file is cut or corrupt")
    assert done.stderr.count("\n") == 1
    with pytest.raises(ValueError, match="cut or corrupt"):
        list(validoku.read("data"))


def test_a_reader_may_stop_early():
    save("data", board=[CONFLICT] * 100_000)
    assert not next(validoku.read("data"))
    assert len(objects("check", "--fail-fast", "data", "data", status=1)) == 1


@pytest.mark.parametrize(
    "values",
    [
        pa.array(["a", None, "", "é", "b"]),
        pa.array(["a", 'say "\\"', "two\nlines", "\0", None], pa.large_string()),
        pa.array([1, None, -1, 2**63 - 1, 0]),
        pa.array([[9], [1, None], None, [], [3]]),
        pa.array([[[9]], [[1, 2], None], None, [[]], [[3]]], pa.large_list(pa.list_(pa.uint8()))),
        pa.array([[9, 9], None, [1, 2], [3, None], [4, 5]], pa.list_(pa.int8(), 2)),
        pa.array([["x"], ["1", '"'], None, [], [None]]),
        pa.array([[1.0], [0.5, None], None, [], [2.0]]),
        pa.array(["a", "b", None, "a", "b"]).dictionary_encode(),
        pa.array([b"12", b"\xff", None, b"", b"3"]),
        pa.array([{"a": 1}, None, {"a": 2}, {"a": None}, {"a": 3}]),
        pa.array([datetime.date(2020, 1, 1)] * 5),
        pa.array([True, None, False, True, True]),
        pa.nulls(5),
    ],
    ids=lambda values: str(values.type),
)
def test_conversion_agrees_with_the_json_module(values):
    for part in (values, values[1:4], values[2:3], values[:0]):
        assert _arrow_columns.json_of(part).to_pylist() == _arrow_columns.plain_json(part).to_pylist()


@pytest.mark.parametrize("form", WRITERS)
def test_a_tensor_is_read_in_its_logical_order(form):
    board = np.array(solved(6), np.uint8).reshape(6, 6)
    kind = pa.fixed_shape_tensor(pa.uint8(), [6, 6], permutation=[1, 0])
    stored = [board.T.ravel().tolist(), board.ravel().tolist()]
    tensors = pa.ExtensionArray.from_storage(kind, pa.array(stored, kind.storage_type))
    save("data", form, board=tensors)
    for reports in (list(validoku.read("data")), list(validoku.check_many(tensors))):
        assert [report.status for report in reports] == ["valid", "conflict"]
        assert reports[0].cells == solved(6)


@pytest.mark.parametrize("form", ["file", "stream"])
def test_views_and_dictionaries_of_views_as_polars_writes_them(form):
    views = pa.array([VALID, CONFLICT, None], pa.string_view())
    levels = pa.DictionaryArray.from_arrays(
        pa.array([1, 0, None], pa.uint32()), pa.array(["a", "b"], pa.string_view())
    )
    again = pa.DictionaryArray.from_arrays(pa.array([1, 0, None], pa.uint32()), views[:2])
    save("data", form, board=views, level=levels, again=again)
    found = [(report.status, report.kept["level"]) for report in validoku.read("data", keep="level")]
    statuses = ["valid", "conflict", "conflict", "valid", "malformed", "malformed"]
    assert found == list(zip(statuses, ["b", "b", "a", "a", None, None], strict=True))
    assert validoku.check_many(again).status.tolist() == ["conflict", "valid", "malformed"]


CELLS = numbers(VALID)
FIELDS = {
    "null cells": [[cell or None for cell in CELLS], None, numbers(CONFLICT)],
    "a short list": [CELLS, CELLS[1:], CELLS],
    "a late short list": [CELLS] * 1500 + [CELLS[1:]],
    "a short row": [rows(CELLS), [*rows(CELLS)[:8], [5]], rows(CELLS)],
    "row strings": [rows(VALID), rows(CONFLICT), None],
    "nested strings": [rows(list(VALID)), rows(list(CONFLICT)), []],
    "a structure": [
        {"puzzle": VALID, "id": 1},
        {"puzzle": VALID[1:], "id": 2},
        {"puzzle": CONFLICT, "id": 3},
    ],
    "a list of records": [[{"puzzle": VALID}, {"puzzle": CONFLICT}], [{"puzzle": VALID}]],
}


@pytest.mark.parametrize("field", FIELDS)
def test_a_row_is_read_as_in_json_lines(tmp_path, field):
    values = FIELDS[field]
    table = pa.table(
        {"id": range(len(values)), "x": values, "tags": [["a"]] * len(values), "score": [0.5] * len(values)}
    )
    WRITERS["parquet"](table, "data")
    (tmp_path / "lines").write_text("".join(json.dumps(row) + "\n" for row in table.to_pylist()))
    found, expected = (
        [
            (each.index, each.field, each.status, each.cells, each.kept)
            for each in validoku.read(name, keep=["id", "score"])
        ]
        for name in ("data", "lines")
    )
    assert found == expected


def test_other_numbers_are_no_boards_and_a_map_may_be_numbers():
    regions = [ord(label) for label in JIGSAW.replace("\n", "")]
    boards = [numbers("..1." + ".1.." + "." * 8), [0] * 16]
    save(
        "data",
        board=boards,
        map=[regions] * 2,
        vector=np.random.default_rng(1).normal(size=(2, 256)).tolist(),
    )
    assert [report.status for report in validoku.read("data", regions_field="map")] == ["conflict", "valid"]


@pytest.mark.parametrize("form", ["parquet", "file", "stream"])
def test_the_head_is_more_than_the_first_stored_batch(form):
    table = pa.Table.from_batches(
        [
            pa.record_batch({"a": [a], "b": [b]})
            for a, b in [("." * 16, "x"), (VALID, VALID), (CONFLICT, VALID)]
        ]
    )
    if form == "parquet":
        pq.write_table(table, "data", row_group_size=1)
    else:
        WRITERS[form](table, "data")
    statuses = [report.status for report in validoku.read("data")]
    assert statuses == ["malformed", "malformed", "valid", "valid", "conflict", "valid"]


def test_the_rows_of_a_head_that_is_cut_come_first():
    save("data", "stream", a=[VALID, CONFLICT])
    os.truncate("data", os.stat("data").st_size - 8)  # noqa: PTH116
    reports = validoku.read("data")
    assert [next(reports).status, next(reports).status] == ["valid", "conflict"]
    with pytest.raises(ValueError, match="end mark"):
        next(reports)


def test_a_kept_grid_keeps_its_rows():
    grid = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, None]]
    save("data", a=[VALID], b=[grid])
    assert json.loads(next(validoku.read("data", field="a", keep="b")).kept["b"]) == grid


def test_one_hot_rows_are_refused():
    save("data", board=np.eye(10, dtype=np.uint8)[[CELLS] * 2].reshape(2, -1).tolist())
    done = run("check", "data")
    assert done.returncode == 2
    assert "array.reshape(-1, 81, 10).argmax(-1)" in done.stderr


def test_boards_of_numbers_neither_wrap_nor_round():
    cells = [int(cell) for cell in VALID.replace(".", "0")]
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(np.array([cells] * 4, np.uint8).reshape(4, 9, 9))
    floats = [[first, *cells[1:]] for first in (5.0, 0.5, 261.0, float("nan"))]
    save("data", tensor=tensors, floats=floats)
    reports = objects("check", "data", status=2)
    assert [(report["index"], report["field"], report["status"]) for report in reports] == [
        (row, "floats", "malformed") for row in (1, 2, 3)
    ]
    assert objects("check", "--summary", "--field", "tensor", "data", status=0)[0]["valid"] == 4


@pytest.mark.parametrize("form", WRITERS)
def test_only_the_named_columns_are_converted(form):
    save("data", form, a=[1], ab=[2], c=[{"d": 3}])
    assert names_read("data", field=["c.d", "a"]) == ["a", "c"]
    assert names_read("data", field="absent") == ["a", "ab", "c"]


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("columns", [{"cages": [[], [3]]}, {"meta": [{"thermos": ""}, {"thermos": "r1c1"}]}])
def test_a_column_that_states_rules_counts_though_another_is_named(form, columns):
    save("data", form, board=[VALID] * 2, **columns)
    assert [report.status for report in validoku.read("data", field="board")] == ["valid", "malformed"]
    assert all(validoku.read("data", field="board", ignore_rules=True))


def test_the_command_refuses_a_column_that_states_rules():
    save("data", board=[VALID], cages=[[3]])
    [report] = objects("check", "--field", "board", "data", status=2)
    assert "'cages' states other rules" in report["message"]


def test_times_that_python_cannot_hold_do_no_harm():
    times = pa.array([1], pa.timestamp("ns", "UTC"))
    nested = pa.StructArray.from_arrays([pa.array([1], pa.duration("ns"))], ["took"])
    save("data", board=[VALID], at=times, nested=nested, never=pa.array([2**30], pa.date32()))
    [report] = objects("check", "--all", "--keep", "at", "data", status=0)
    assert report["kept"]["at"].startswith("1970-01-01 00:00:00.000000001")


def test_files_are_known_by_content(tmp_path):
    save("data.txt", board=[VALID])
    (tmp_path / "data.parquet").write_text(VALID)
    os.mkfifo("pipe")
    names = ["data.txt", "data.parquet", "pipe", "absent", ".", "x" * 5000]
    assert [name for name in names if _other_files.open_source(name.encode(), None)] == ["data.txt"]


def test_emit_is_refused():
    save("data", board=[VALID])
    done = run("check", "--emit", "passed", "data")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--emit cannot cut" in done.stderr


def test_a_missing_extra_is_named():
    save("data", board=[VALID])
    script = "import sys; sys.modules['pyarrow'] = None; import validoku.__main__"
    done = subprocess.run([sys.executable, "-c", script, "check", "data"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install 'validoku[parquet]'" in done.stderr


def test_the_command_starts_without_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "validoku", "check", "--board", VALID]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "_arrow_files" in imports
    assert "numpy" not in imports


def test_ctrl_c_ends_the_command():
    save("data", board=[CONFLICT] * 200_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*COMMAND, "check", "data"], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, messages = process.communicate(timeout=60)
    assert process.returncode == -signal.SIGINT
    assert b"Traceback" not in messages
