"""The help, the manual and the completions all tell of the options that the parser takes."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from boards import VALID, line, solution
from command import run, write

DOCS = Path(__file__).resolve().parents[2] / "docs/command.md"


OWN = {
    "check": {"--max-solutions", "--explain", "--distinct", "--against", "--against-field"},
    "grade": {
        "--puzzle",
        "--answer",
        "--pairs",
        "--answer-tag",
        "--answer-offset",
        "--join",
        "--samples",
        "--each",
        "--solution",
        "--mistakes",
    },
}


def options_for(command, options):
    return options - set().union(*OWN.values()) | OWN[command]


def options_in(text):
    return set(re.findall(r"--[a-z][a-z-]+", text))


def generated(what):
    result = run("generate", what)
    assert (result.status, result.err) == (0, "")
    return result.out


def tool(name, *arguments, **how):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    done = subprocess.run([name, *arguments], capture_output=True, encoding="utf-8", check=True, **how)
    assert not done.stderr
    return done.stdout


@pytest.fixture
def options():
    listed = set(re.findall(r"^  (?:-\w,|   ) (--\S+)", run("--help").out, re.M))
    assert listed > {"--board", "--version"}
    return listed


@pytest.mark.parametrize("arguments", ["--help", "-h", "check --help", "check gone -qh"])
def test_the_help(arguments):
    result = run(*arguments.split())
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("Usage:")
    assert "solvable" in result.out
    assert max(map(len, result.lines)) <= 80


def test_the_examples_run():
    write("bank.txt", VALID)
    write("replies.jsonl", json.dumps({"model": "m", "question": VALID, "reply": line(solution(3, 3))}))
    examples = re.findall(r"^  validoku ([^>\n]*)", run("--help").out.split("Examples:")[1], re.M)
    assert {run(*shlex.split(example)).status for example in examples} == {0}


def test_the_parser_knows_each_option(options):
    for option in options:
        assert "unknown option" not in run("check", option).err


def test_the_manual_and_the_docs_have_each_option(options):
    manual = tool("scdoc", input=generated("man")).replace("\\-", "-")
    assert options_in(manual) == options
    assert options_in(generated("markdown")) == options
    assert generated("markdown") in DOCS.read_text(encoding="utf-8"), "paste in `validoku generate markdown`"


def complete_in_bash(*words):
    script = 'COMP_WORDS=(validoku "$@"); COMP_CWORD=$#; _validoku; echo "${COMPREPLY[@]}"'
    return set(tool("bash", "-c", generated("bash") + script, "bash", *words).split())


def test_bash_completion(options):
    assert complete_in_bash("") == set(OWN)
    for command in OWN:
        assert complete_in_bash(command, "--") == options_for(command, options)
    assert complete_in_bash("check", "--format", "") == {"text", "jsonl", "csv"}
    assert complete_in_bash("check", "--color", "=", "a") == {"auto", "always"}


@pytest.mark.parametrize("command", OWN)
def test_zsh_completion(options, command):
    start = f'words=(validoku {command}); _arguments() {{ print -l -- "$@" }}\n'
    specs = tool("zsh", "-fc", start + generated("zsh")).splitlines()
    well_formed = [
        re.fullmatch(r"\*?(--[a-z-]+)(\[[^][]+\]|=\[[^][]+\]:[^:]+:[^:]+)", spec) for spec in specs
    ]
    assert {match[1] for match in well_formed if match} == options_for(command, options)


def test_fish_completion(options, tmp_path, monkeypatch):
    def complete(typed):
        script = generated("fish") + f"complete -C 'validoku {typed}'"
        return {each.split("\t")[0] for each in tool("fish", "--no-config", "-c", script).splitlines()}

    monkeypatch.setenv("HOME", str(tmp_path))
    assert complete("") == set(OWN)
    for command in OWN:
        assert complete(f"{command} --") == options_for(command, options)
    assert complete("check --format ") == {"text", "jsonl", "csv"}
