"""Reads the manual's pages into blocks, inline code, links and headings."""

import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Piece:
    """Some text of a page, with where it starts, as in `docs/paint.md:12`."""

    place: str
    text: str


@dataclass(frozen=True)
class Block(Piece):
    language: str
    options: list[str]


@dataclass
class Page:
    path: Path
    name: str
    blocks: list[Block] = field(default_factory=list)
    spans: list[Piece] = field(default_factory=list)
    links: list[Piece] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)


def read_page(root: Path, path: Path) -> Page:
    """Indented code, and a fence that is never closed, become blocks with no language."""
    page = Page(path, str(path.relative_to(root)))
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    previous = ""
    for number, line in lines:
        place = f"{page.name}:{number}"
        if fence := re.fullmatch(r"[\s>]*(`{3,}|~{3,})([^`]*)", line):
            body: list[str] = []
            words: list[str] = []
            for _, inner in lines:
                if inner.lstrip("> \t").startswith(fence[1]):
                    words = fence[2].split()
                    break
                body.append(inner)
            page.blocks.append(Block(place, "\n".join(body) + "\n", words[0] if words else "", words[1:]))
        elif not previous.strip() and re.match(r"( {4}|\t)\s*\S", line):
            page.blocks.append(Block(place, line, "", []))
        else:
            page.spans += [Piece(place, text) for text in re.findall(r"`([^`]+)`", line)]
            prose = re.sub(r"`[^`]+`", "", line)
            page.links += [Piece(place, target) for target in re.findall(r"\]\(([^)\s]+)\)", prose)]
            if heading := re.fullmatch(r"#+ (.+)", line):
                page.anchors.add(re.sub(r"[^\w\- ]", "", heading[1].lower()).replace(" ", "-"))
        previous = line
    return page


def read_manual(root: Path) -> list[Page]:
    return [read_page(root, path) for path in [root / "README.md", *sorted(root.glob("docs/**/*.md"))]]


def source_files(root: Path, folders: list[str]) -> list[Path]:
    found = (path for folder in folders for path in [root / folder, *sorted((root / folder).rglob("*"))])
    return [path for path in found if path.is_file() and not {"node_modules", "__pycache__"} & set(path.parts)]
