"""A figure's results as an SVG plot and as a Markdown table."""

import math
from collections.abc import Callable
from html import escape

from ranges import Car, Case, Figure, Panel

Results = Callable[[Car, Case], float]

PANEL_PX, LABEL_PX, AXIS_PX, ROW_PX, HEAD_PX, FOOT_PX, LEGEND_PX = 440, 135, 280, 36, 30, 34, 60
COLOURS = ["#111111", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9"]
MEASURED, UNMEASURED, MISS = "#b4cfb0", "#e4e4dc", "#d40000"


def is_miss(case: Case, value: float) -> bool:
    return not case.low <= value <= case.high


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def dot(x: float, y: float, colour: str, is_ringed: bool = False) -> str:
    centre = f'cx="{x:.1f}" cy="{y:.1f}"'
    ring = f'<circle {centre} r="6" fill="none" stroke="{MISS}" stroke-width="1.5"/>' if is_ringed else ""
    return f'<circle {centre} r="3" fill="{colour}"/>{ring}'


def axis_step(greatest: float) -> float:
    power = 10.0 ** math.floor(math.log10(greatest / 7))
    return next(step for step in (power, 2 * power, 5 * power, 10 * power) if greatest <= 7 * step)


def draw_panel(panel: Panel, cars: list[Car], result: Results, left: float, top: float) -> list[str]:
    greatest = max(max(case.high, *(result(car, case) for car in cars)) for case in panel.cases)
    step = axis_step(greatest)
    steps = math.ceil(greatest / step)
    rows_px = ROW_PX * len(panel.cases)

    def x_of(value: float) -> float:
        return left + LABEL_PX + AXIS_PX * value / (steps * step)

    marks = [text(x_of(0), top + 20, panel.title, 'font-weight="bold" font-size="14"')]
    top += HEAD_PX
    for value in (index * step for index in range(steps + 1)):
        marks.append(box(x_of(value), top, 0.6, rows_px, "#c8c8c8"))
        marks.append(text(x_of(value), top + rows_px + 14, f"{value:g}", 'text-anchor="middle" fill="#555"'))
    for row, case in enumerate(panel.cases):
        y = top + row * ROW_PX
        marks.append(text(x_of(0) - 10, y + ROW_PX / 2 + 4, case.label, 'text-anchor="end"'))
        colour = MEASURED if case.basis == "measured" else UNMEASURED
        marks.append(box(x_of(case.low), y + 2, x_of(case.high) - x_of(case.low), ROW_PX - 4, colour))
        for index, car in enumerate(cars):
            value = result(car, case)
            down_px = 4 + (ROW_PX - 8) * (index + 0.5) / len(cars)
            marks.append(dot(x_of(value), y + down_px, COLOURS[index], is_miss(case, value)))
    return marks


def draw_legend(cars: list[Car]) -> list[str]:
    marks = []
    for index, car in enumerate(cars):
        marks += [dot(32 + 140 * index, 18, COLOURS[index]), text(44 + 140 * index, 22, car.label)]
    marks += [box(24, 36, 16, 14, MEASURED), text(44, 47, "Real cars, measured")]
    marks += [box(304, 36, 16, 14, UNMEASURED), text(324, 47, "Derived, from a handbook, or an estimate")]
    return [*marks, dot(592, 43, "#888", True), text(604, 47, "Outside the range")]


def plot(figure: Figure, result: Results) -> str:
    marks = draw_legend(figure.cars)
    bottoms = [LEGEND_PX, LEGEND_PX]
    for panel in figure.panels:
        column = bottoms.index(min(bottoms))
        marks += draw_panel(panel, figure.cars, result, column * PANEL_PX, bottoms[column])
        bottoms[column] += HEAD_PX + ROW_PX * len(panel.cases) + FOOT_PX
    width, height = 2 * PANEL_PX, max(bottoms)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([head, box(0, 0, width, height, "#fff"), *marks, "</svg>\n"])


def table(figure: Figure, result: Results) -> str:
    rows = [["", "Test", "Real", "Basis", *(car.label for car in figure.cars)]]
    misses: list[bool] = []
    for panel in figure.panels:
        for case in panel.cases:
            row = [panel.title if case is panel.cases[0] else "", case.label, f"{case.low:g}–{case.high:g}", case.basis]
            for value in (result(car, case) for car in figure.cars):
                misses.append(is_miss(case, value))
                row.append(("**{}**" if misses[-1] else "{}").format(f"{value:.{panel.digits}f}"))
            rows.append(row)
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines.insert(1, "|---" * len(rows[0]) + "|")
    return f"Outside the range, in bold: {sum(misses)} of {len(misses)}.\n\n" + "\n".join(lines) + "\n"
