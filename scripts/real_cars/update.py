#!/usr/bin/env python3
"""Runs the built `crumple`, and renews the plots and tables of docs/real-cars.md."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ranges import FIGURES, Car, Case, Figure
from report import plot, table

ROOT = Path(__file__).resolve().parents[2]
SHARED_CARS = ROOT.parent / "shared/cars"
PAGE = "real-cars.md"
CRASHED_MASS_KG = 1400


def crumple(program: Path, *arguments: str | Path) -> str:
    ran = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    if ran.returncode != 0:
        sys.exit(ran.stderr.rstrip())
    return ran.stdout


@cache
def baked(program: Path, scratch: Path, car: Car) -> str | Path:
    if "/" not in car.source:
        return car.source
    file = scratch / f"{car.label}.crumple"
    crumple(program, "bake", SHARED_CARS / car.source, "-o", file)
    return file


@cache
def run(program: Path, scratch: Path, command: str, car: Car, arguments: str) -> dict[str, float]:
    words = [command, baked(program, scratch, car), *arguments.split(), "--json"]
    if command == "crash":
        words += ["--mass", str(CRASHED_MASS_KG), "--no-images", "--out", scratch]
    report = json.loads(crumple(program, *words))
    return dict(report["cars"][0] if command == "crash" else report)


def measure(program: Path, scratch: Path, command: str, car: Car, case: Case) -> float:
    return run(program, scratch, command, car, case.arguments)[case.key]


def briefly(figure: Figure) -> Figure:
    panel = figure.panels[0]
    return replace(figure, cars=figure.cars[:1], panels=[replace(panel, cases=panel.cases[:1])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/crumple")
    parser.add_argument("--out", type=Path, default=ROOT / "docs", help="the folder for the page and its images")
    parser.add_argument("--brief", action="store_true", help="one crash and one stop, to try the script")
    options = parser.parse_args()
    if not options.program.is_file():
        parser.error(f"there is no {options.program}; run ./run --help first")
    if not options.brief and not SHARED_CARS.is_dir():
        parser.error(f"other people's models are needed, in {SHARED_CARS}")
    if options.brief and options.out.resolve() == ROOT / "docs":
        parser.error("--brief needs another folder in --out")

    page = (ROOT / "docs" / PAGE).read_text("utf-8")
    files = {}
    with tempfile.TemporaryDirectory() as scratch:
        for figure in map(briefly, FIGURES[::2]) if options.brief else FIGURES:
            result = partial(measure, options.program.resolve(), Path(scratch), figure.command)
            files[f"images/real-{figure.name}.svg"] = plot(figure, result)
            marked = re.search(rf"<!-- {figure.name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
            if marked is None:
                sys.exit(f"{PAGE} has no place marked for the table {figure.name}")
            page = f"{page[:marked.start(1)]}\n{table(figure, result)}\n{page[marked.end(1):]}"
    (options.out / "images").mkdir(parents=True, exist_ok=True)
    for name, content in {**files, PAGE: page}.items():
        (options.out / name).write_text(content, "utf-8")


if __name__ == "__main__":
    main()
