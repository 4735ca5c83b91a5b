"""The library as users get it: installed, as a subproject and amalgamated. $VALIDOKU_BUILD is a build."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
USER = ROOT / "tests/install/user"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
COMPILERS = {
    "c": [*shlex.split(os.environ.get("CC", "cc")), "-std=c11", *STRICT],
    "cpp": [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++11", *STRICT],
}
VALID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

# A whole C program in the docs, and the output that the next block gives for it.
EXAMPLE = re.compile(r"```c\n([^`]*int main[^`]*)```\n(?:[^`#]*```text\n([^`]*)```)?")
EXAMPLES = [
    pytest.param(source, output, id=f"{page.stem}-{number}")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    for number, (source, output) in enumerate(EXAMPLE.findall(page.read_text(encoding="utf-8")), 1)
]


def run(*command, status=0, **environment):
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def assert_gives_verdicts(program, **environment):
    boards = [VALID, VALID[:80] + "5", VALID[:40] + "?" + VALID[41:]]
    assert [run(program, board, **environment) for board in boards] == ["0\n", "1\n", "2\n"]


def needed_libraries(path):
    return re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "--dynamic", path))


def needs_validoku(path):
    return any("validoku" in name for name in needed_libraries(path))


def exported(path):
    table = "--dynamic" if path.suffix == ".so" else "--extern-only"
    return set(re.findall(r"^\w+ \w (\S+)$", run("nm", table, "--defined-only", path), re.MULTILINE))


def declared(headers):
    text = "".join(header.read_text(encoding="utf-8") for header in headers)
    return set(re.findall(r"^VALIDOKU_API [^(]*\b(validoku_\w+)\(", text, re.MULTILINE))


def pkg_config(libdir, *arguments):
    return shlex.split(run("pkg-config", *arguments, PKG_CONFIG_PATH=str(libdir / "pkgconfig")))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Staged with DESTDIR and then moved, so that no recorded path can be right."""
    top = tmp_path_factory.mktemp("install")
    build = os.environ["VALIDOKU_BUILD"]
    run("cmake", "--install", build, "--prefix", top / "prefix", DESTDIR=str(top / "stage"))
    return Path(f"{top}/stage{top}/prefix").rename(top / "moved")


@pytest.fixture(scope="module")
def libdir(prefix):
    return next(prefix.rglob("libvalidoku.so")).parent


@pytest.fixture(scope="module")
def cmake_programs(prefix, tmp_path_factory):
    build = tmp_path_factory.mktemp("user")
    run("cmake", "-S", USER, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    return build


@pytest.mark.parametrize(
    "name",
    [
        "man/man1/validoku.1",
        "bash-completion/completions/validoku.bash",
        "zsh/site-functions/_validoku",
        "fish/vendor_completions.d/validoku.fish",
    ],
)
def test_manual_and_completions_name_the_options(prefix, name):
    assert "summary" in (prefix / "share" / name).read_text(encoding="utf-8")


def test_program_stands_alone_and_checks_the_example(prefix):
    program = prefix / "bin/validoku"
    assert not needs_validoku(program)
    assert not any("stdc++" in name for name in needed_libraries(program))
    report = run(program, "check", "examples/boards.txt", status=2)
    assert "6 boards: 3 valid, 1 with conflicts, 2 malformed" in report


@pytest.mark.parametrize("suffix", [".so", ".a"])
@pytest.mark.parametrize(("library", "headers"), [("libvalidoku", "*.h"), ("libvalidoku-core", "core.h")])
def test_exports_are_exactly_the_declared_calls(prefix, libdir, library, headers, suffix):
    assert exported(libdir / (library + suffix)) == declared((prefix / "include/validoku").glob(headers))


def test_core_needs_only_libc(libdir):
    names = needed_libraries(libdir / "libvalidoku-core.so")
    assert [name for name in names if not name.startswith(("libc.", "ld-"))] == []


@pytest.mark.parametrize("language", COMPILERS)
@pytest.mark.parametrize("static", [False, True], ids=["shared", "static"])
@pytest.mark.parametrize("package", ["validoku", "validoku-core"])
def test_pkg_config(libdir, tmp_path, package, static, language):
    flags = pkg_config(libdir, "--cflags", "--libs", package, *["--static"] * static)
    flags += ["-static"] * static + ["-DUSE_READER", "-DUSE_SOLVER"] * (package == "validoku")
    program = tmp_path / "user"
    run(*COMPILERS[language], USER / f"user.{language}", "-o", program, *flags)
    assert (f"lib{package}.so.0" in needed_libraries(program)) != static
    assert_gives_verdicts(program, LD_LIBRARY_PATH=str(libdir))


@pytest.mark.parametrize("language", COMPILERS)
@pytest.mark.parametrize("target", ["validoku", "validoku_static", "core", "core_static"])
def test_find_package(cmake_programs, target, language):
    program = cmake_programs / f"{target}_{language}"
    assert needs_validoku(program) != target.endswith("_static")
    assert_gives_verdicts(program)


@pytest.mark.parametrize(
    ("library", "fetch", "folders"),
    [
        ("core_static", "ON", "check kernels memory rules"),
        ("validoku_static", "OFF", "bank base check checker judge kernels memory os read report rules solve"),
    ],
)
def test_subproject_builds_only_what_is_linked_and_installs_nothing(tmp_path, library, fetch, folders):
    build, prefix = tmp_path / "build", tmp_path / "prefix"
    run("cmake", "-S", ROOT / "tests/install/parent", "-B", build, f"-DLIBRARY={library}", f"-DFETCH={fetch}")
    run("cmake", "--build", build)
    assert_gives_verdicts(build / "user")
    compiled = {path.as_posix().rpartition(".dir/src/")[2] for path in build.glob("**/*.dir/src/**/*.o")}
    assert {"kernels"} <= {name.partition("/")[0] for name in compiled} <= set(folders.split())
    assert not any("process" in name for name in compiled)
    assert len(list(build.rglob("libvalidoku*.a"))) == 1
    assert not list(build.rglob("libvalidoku*.so"))

    run("cmake", "--install", build, "--prefix", prefix)
    assert [path.name for path in prefix.rglob("*") if path.is_file()] == ["user"]


def test_amalgamation_builds_with_nothing_else(tmp_path):
    run("make", "amalgamation", f"BUILD={tmp_path}", MAKEFLAGS="")
    folder = tmp_path / "amalgamation"
    assert sorted(path.name for path in folder.iterdir()) == ["validoku.c", "validoku.h"]
    core = tmp_path / "validoku.o"
    run(*COMPILERS["c"], "-O2", "-c", folder / "validoku.c", "-o", core)
    assert exported(core) >= declared(ROOT / "include/validoku" / name for name in ("core.h", "solve.h"))
    for language, compiler in COMPILERS.items():
        run(*compiler, "-DUSE_SOLVER", "-I", folder, USER / f"user.{language}", core, "-o", tmp_path / "user")
        assert_gives_verdicts(tmp_path / "user")


def test_docs_have_examples():
    assert EXAMPLES


@pytest.mark.parametrize(("source", "output"), EXAMPLES)
def test_example_in_docs(libdir, tmp_path, source, output):
    (tmp_path / "example.c").write_text(source, encoding="utf-8")
    flags = pkg_config(libdir, "--cflags", "--libs", "validoku")
    run(*COMPILERS["c"], tmp_path / "example.c", "-o", tmp_path / "example", *flags)
    if output:
        assert run(tmp_path / "example", LD_LIBRARY_PATH=str(libdir)) == output
