"""Checks that what the manual's prose names exists: pages, headings, files, identifiers, commands and options."""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from manual import Page, Piece, source_files

CODE = ["apps", "bench", "bindings", "cmake", "examples", "handling", "include", "scenes", "scripts", "src", "tests"]
CODE += ["web", ".ci", "CMakeLists.txt", "CMakePresets.json", "environment.yml", "run", "test", "test-platforms"]


def link_faults(pages: list[Page]) -> Iterator[str]:
    anchors = {page.path.resolve(): page.anchors for page in pages}
    linked = {pages[0].path.resolve()}
    for page in pages:
        for link in (link for link in page.links if "://" not in link.text):
            name, _, anchor = link.text.partition("#")
            target = (page.path.parent / name if name else page.path).resolve()
            if name:
                linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors.get(target, [])):
                yield f"{link.place}: the link to {link.text} leads nowhere"
    yield from (f"{page.name}: no page links to this one" for page in pages if page.path.resolve() not in linked)


@cache
def help_of(program: Path, command: str) -> str:
    return subprocess.run([program, *command.split(), "--help"], capture_output=True, text=True, check=False).stdout


def command_faults(span: Piece, program: Path, tests: str) -> Iterator[str]:
    if call := re.match(r"(?:\./run|crumple) ([a-z]+)(.*)", span.text):
        if not re.search(rf"^\s+{call[1]}\s", help_of(program, ""), re.MULTILINE):
            yield f"{span.place}: crumple has no command {call[1]}"
        wanted = re.findall(r"(?<= )--?[a-z][a-z-]*", call[2])
        if call[1] == "bench":
            wanted += re.findall(r"^ ([a-z_]+)", call[2])
        known = re.findall(r"[\w-]+", help_of(program, call[1]))
        yield from (f"{span.place}: crumple {call[1]} has no {word}" for word in wanted if word not in known)
    for name in re.findall(r"(?:\./test -R |--gtest_filter='\**)(\w+)", span.text):
        if name not in tests:
            yield f"{span.place}: no test has {name} in its name"


def name_faults(root: Path, span: Piece, words: set[str]) -> Iterator[str]:
    paths = [f"include/{header}" for header in re.findall(r"\bcrumple/[\w/]+\.h(?:pp)?\b", span.text)]
    paths += re.findall(rf"^(?:\./)?((?:{'|'.join(CODE)})/[\w./-]*)(?: |$)", span.text)
    yield from (f"{span.place}: there is no {path}" for path in paths if not (root / path).exists())
    # Only what is plainly code. A bare word may as well be a name in a user's model.
    names = re.findall(r"\bCRUMPLE_\w+|\w+(?=\(|::)|(?<=::)\w+", re.sub(r"JPH::[\w:]+", "", span.text))
    yield from (f"{span.place}: the code has no {name}" for name in names if name not in words)


def faults(root: Path, program: Path, pages: list[Page]) -> Iterator[str]:
    yield from link_faults(pages)
    code = {path: path.read_text("utf-8", "replace") for path in source_files(root, CODE)}
    words = {word for text in code.values() for word in re.findall(r"\w+", text)}
    tests = "\n".join(
        name
        for path, text in code.items()
        if path.is_relative_to(root / "tests")
        for name in re.findall(r"(?:TEST\w*\(|add_test\(|crumple_shell_tests\(|\btest_).*", text)
    )
    for span in (span for page in pages for span in page.spans):
        yield from command_faults(span, program, tests)
        yield from name_faults(root, span, words)
