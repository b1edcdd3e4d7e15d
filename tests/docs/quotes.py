"""Checks that each sample of code is quoted from a file that the tests compile and run."""

import re
from collections.abc import Iterator
from pathlib import Path

from manual import Block, Page, source_files

# A language's comment, and the names of its files. Shaders are compiled from strings in C++.
LANGUAGES = {
    "c": ("//", r".*\.c"),
    "cmake": ("#", r"CMakeLists\.txt"),
    "cpp": ("//", r".*\.cpp"),
    "csharp": ("//", r".*\.cs"),
    "glsl": ("//", r".*\.cpp"),
}


def squeezed(code: str, comment: str) -> str:
    return re.sub(rf"{comment}.*|\s", "", code)


def passages(block: Block) -> list[str]:
    """A line with no code on it may stand for lines that are left out, and so may the end of an #include."""
    comment = LANGUAGES[block.language][0]
    lines = (squeezed(line, comment) for line in block.text.splitlines())
    return "".join(f"\n{line}\n" if not line or line.startswith("#include") else line for line in lines).split()


def holds(source: str, wanted: list[str]) -> bool:
    position = 0
    for passage in wanted:
        found = source.find(passage, position)
        if found < 0:
            return False
        if not passage.startswith("#include"):
            position = found + len(passage)
    return True


def faults(root: Path, pages: list[Page]) -> Iterator[str]:
    files = source_files(root, ["examples", "tests"])
    sources = {
        (comment, names): [
            squeezed(path.read_text("utf-8"), comment) for path in files if re.fullmatch(names, path.name)
        ]
        for comment, names in set(LANGUAGES.values())
    }
    for block in (block for page in pages for block in page.blocks if block.language in LANGUAGES):
        wanted = passages(block)
        if not any(holds(source, wanted) for source in sources[LANGUAGES[block.language]]):
            yield f"{block.place}: no file in tests or examples has this code; put it in a test in tests/docs"
