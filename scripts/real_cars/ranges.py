"""What real sedans of 1,300 to 1,500 kg do, and the runs of `crumple` that are set beside each range."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    label: str
    arguments: str  # of the figure's command, after the car
    key: str  # in its JSON
    low: float
    high: float
    basis: str  # measured, derived, handbook or estimate


@dataclass(frozen=True)
class Panel:
    title: str
    digits: int
    cases: list[Case]


@dataclass(frozen=True)
class Car:
    label: str
    source: str  # a stock name, or a file in ../shared/cars


@dataclass(frozen=True)
class Figure:
    name: str
    command: str
    cars: list[Car]
    panels: list[Panel]


def wall(title: str, key: str, digits: int, ranges: list[tuple[float, float]], measured_kmh: list[int]) -> Panel:
    cases = [
        Case(f"{kmh} km/h", f"--test wall --speed {kmh}", key, *span, "measured" if kmh in measured_kmh else "derived")
        for kmh, span in zip((8, 20, 40, 56), ranges)
    ]
    return Panel(title, digits, cases)


def impact(test: str, kmh: int, key: str, low: float, high: float, basis: str) -> Case:
    return Case(f"{test}, {kmh} km/h", f"--test {test} --speed {kmh}", key, low, high, basis)


def braking(surfaces: str, low: float, high: float, basis: str) -> list[Case]:
    return [Case(name, f"--test brake --surface {name}", "mean_g", low, high, basis) for name in surfaces.split()]


def cornering(surfaces: str, low: float, high: float) -> list[Case]:
    return [
        Case(name, f"--test skidpad --surface {name}", "lateral_g", low, high, "estimate") for name in surfaces.split()
    ]


CRASHED = [
    Car("Stock sedan", "sedan"),
    Car("Generic sedan", "generic_sedan/sedan.glb"),
    Car("Stock hatchback", "hatchback"),
    Car("Generic hatchback", "generic_hatchback/hatchback.glb"),
    Car("Cartoon sedan", "cartoon_sedan/car.glb"),
]
DRIVEN = [Car(f"Stock {name}", name) for name in ("sedan", "hatchback", "pickup", "van")]

WALL = [
    wall("Dynamic crush, m", "dynamic_crush_m", 3, [(0.05, 0.13), (0.16, 0.28), (0.35, 0.55), (0.55, 0.76)], [40, 56]),
    wall("Residual crush, m", "residual_crush_m", 3, [(0, 0.02), (0.05, 0.16), (0.2, 0.42), (0.33, 0.6)], [8, 56]),
    wall("Peak, g", "peak_g", 1, [(3, 9), (10, 26), (21, 38), (32, 59)], [40, 56]),
    wall("Time to stop, ms", "time_to_stop_ms", 1, [(35, 80), (45, 80), (55, 85), (60, 85)], []),
    wall("Restitution", "restitution", 3, [(0.2, 0.5), (0.15, 0.35), (0.08, 0.22), (0.06, 0.19)], [8, 56]),
]
DELTA_V = [
    impact("side", 50, "delta_v_kmh", 25, 31, "derived"),
    impact("rear", 20, "delta_v_kmh", 11.5, 14, "derived"),
    impact("rear", 56, "delta_v_kmh", 29, 34, "measured"),
]
CRUSH = [
    impact("side", 50, "residual_crush_m", 0.15, 0.35, "derived"),
    impact("rear", 20, "residual_crush_m", 0, 0.06, "derived"),
    impact("rear", 56, "residual_crush_m", 0.15, 0.35, "derived"),
    impact("pole", 32, "residual_crush_m", 0.3, 0.45, "estimate"),
]
STOPS = [
    Case("tarmac, 100 km/h", "--test brake", "distance_m", 36, 44, "measured"),
    Case("the same, locked", "--test brake --no-abs", "distance_m", 45, 61, "measured"),
    Case("concrete, 100 km/h", "--test brake --surface concrete", "distance_m", 36, 44, "measured"),
    Case("wet, 80 km/h", "--test brake --surface wet_tarmac --speed 80", "distance_m", 28, 38, "measured"),
]
BRAKING = [
    *braking("cobbles gravel dirt", 0.45, 0.7, "handbook"),
    *braking("grass", 0.25, 0.5, "handbook"),
    *braking("sand", 0.2, 0.5, "handbook"),
    *braking("mud", 0.15, 0.3, "handbook"),
    *braking("snow", 0.27, 0.38, "measured"),
    *braking("ice", 0.06, 0.15, "measured"),
    *braking("oil", 0.1, 0.3, "estimate"),
]
CORNERING = [
    *cornering("tarmac concrete", 0.78, 0.95),
    *cornering("wet_tarmac", 0.6, 0.8),
    *cornering("cobbles gravel dirt", 0.4, 0.65),
    *cornering("grass sand", 0.2, 0.45),
    *cornering("mud", 0.1, 0.3),
    *cornering("snow", 0.25, 0.35),
    *cornering("ice", 0.05, 0.14),
]

FIGURES = [
    Figure("wall", "crash", CRASHED, WALL),
    Figure("impacts", "crash", CRASHED, [Panel("Delta-V, km/h", 1, DELTA_V), Panel("Residual crush, m", 3, CRUSH)]),
    Figure(
        "driving",
        "drive",
        DRIVEN,
        [Panel("Stopping distance, m", 1, STOPS), Panel("Cornering, g", 3, CORNERING), Panel("Braking, g", 3, BRAKING)],
    ),
]
