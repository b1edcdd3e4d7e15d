"""check.py text|commands ROOT [PAGE...]: holds the manual of the project in ROOT to the build in $BUILD.

See "Samples in the manual" in docs/building.md.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import commands
import quotes
import references
from manual import Page, read_manual


def text_faults(root: Path, pages: list[Page]) -> Iterator[str]:
    for block in (block for page in pages for block in page.blocks):
        if block.language not in quotes.LANGUAGES and not commands.is_run(block):
            kinds = ", ".join(["sh", *quotes.LANGUAGES, *(f"toml {kind}" for kind in commands.LOADERS)])
            yield f"{block.place}: nothing runs this block; fence it as one of: {kinds}"
    yield from quotes.faults(root, pages)
    yield from commands.unused(commands.read_shortenings(root), pages)
    yield from references.faults(root, Path(os.environ["BUILD"], "bin/crumple"), pages)


def command_faults(root: Path, pages: list[Page], names: list[str]) -> Iterator[str]:
    shortenings = commands.read_shortenings(root)
    yield from (f"there is no page {name}" for name in set(names) - {page.name for page in pages})
    for page in pages:
        if not names or page.name in names:
            yield from commands.faults(root, page, shortenings)


def main(arguments: list[str]) -> int:
    if len(arguments) < 2 or arguments[0] not in ("text", "commands"):
        sys.exit(__doc__)
    root = Path(arguments[1]).resolve()
    pages = read_manual(root)
    faults = list(text_faults(root, pages) if arguments[0] == "text" else command_faults(root, pages, arguments[2:]))
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
