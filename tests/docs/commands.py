"""Runs each page's commands, and loads its TOML files, in order and in a folder of its own."""

import os
import re
import shlex
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from manual import Block, Page, Piece

HERE = Path(__file__).resolve().parent

# What reads each kind of TOML file.
LOADERS = {
    "bake": "./run bake my_car.glb --config {}",
    "handling": "./run drive sedan --test brake --speed 5 --handling {}",
    "profiles": "load_profiles {}",
    "scene": "./run sim {} --duration 0.1 --no-images --out loaded",
}


@dataclass(frozen=True)
class Shortening:
    written: str
    instead: str
    reason: str


def read_shortenings(root: Path) -> list[Shortening]:
    table = tomllib.loads((root / "tests/docs/shortened.toml").read_text("utf-8"))
    return [Shortening(**entry) for entry in table.get("command", [])]


def is_run(block: Block) -> bool:
    return block.language == "sh" or (block.language == "toml" and any(kind in LOADERS for kind in block.options[:1]))


def commands_in(block: Block) -> Iterator[Piece]:
    page, _, first = block.place.partition(":")
    for number, line in enumerate(block.text.splitlines(), int(first) + 1):
        if command := re.sub(r"(^|\s)#.*", "", line).strip():
            yield Piece(f"{page}:{number}", command)


def shortening_of(command: str, shortenings: list[Shortening]) -> Shortening | None:
    return next((entry for entry in shortenings if fnmatchcase(command, entry.written)), None)


def unused(shortenings: list[Shortening], pages: list[Page]) -> Iterator[str]:
    blocks = [block for page in pages for block in page.blocks if block.language == "sh"]
    used = {shortening_of(command.text, shortenings) for block in blocks for command in commands_in(block)}
    yield from (f"shortened.toml: no page has {entry.written}" for entry in shortenings if entry not in used)


def steps_of(page: Page, shortenings: list[Shortening]) -> Iterator[Piece]:
    for block in filter(is_run, page.blocks):
        if block.language == "toml":
            name = shlex.quote(block.options[1] if len(block.options) > 1 else "sample.toml")
            load = LOADERS[block.options[0]].format(name)
            yield Piece(block.place, f"printf %s {shlex.quote(block.text)} >{name}\n{load}")
            continue
        for command in commands_in(block):
            entry = shortening_of(command.text, shortenings)
            yield Piece(command.place, entry.instead.replace("{}", command.text)) if entry else command


def faults(root: Path, page: Page, shortenings: list[Shortening]) -> Iterator[str]:
    """Prints the processor time of each step. A page stops at its first failure."""
    steps = list(steps_of(page, shortenings))
    if not steps:
        return
    script = [f"source {shlex.quote(str(HERE / 'checkout.sh'))}"]
    for step in steps:
        script += [f"begin_step {shlex.quote(step.place)}", f'time {{ {{ {step.text}\n}} >>"$log" 2>&1; }}']
    with tempfile.TemporaryDirectory() as folder:
        variables = {**os.environ, "SOURCE": str(root)}
        bash = ["bash", "-c", "\n".join(script)]
        status = subprocess.run(bash, cwd=folder, env=variables, stdin=subprocess.DEVNULL, check=False).returncode
        log = Path(folder, "step.log")
        if status != 0:
            said = log.read_text("utf-8", "replace") if log.exists() else f"{page.name}: setting up"
            yield f"{said.rstrip()}\n... failed with status {status}"
