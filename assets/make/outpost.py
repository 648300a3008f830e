"""The models of the `rover` preset. They are seen from -X, with travel to the right."""

import math
import random
from collections.abc import Callable

from shapes import Mesh, Point, Vec, blob, box, cone, disc, join, lathe, polygon, post

WHITE, STEEL, DARK, ORANGE, CYAN, BLUE = "#f3f0ea", "#9aa3b5", "#333850", "#ff8a2a", "#5ff2ff", "#2d4fa8"
TRAIL, SAND, LAVA = "#f7c08a", "#e8935a", "#ffb02e"
STRATA = [(0.35, SAND), (1.3, "#c4603c"), (2.0, "#a54a38"), (3.6, "#b85a3c"), (5.2, "#8a3c38"), (9.0, "#672f3a")]
NEAR, FAR = -2.0, 8.0


def ground(length: int, rise: float = 0, pit: Point | None = None) -> Mesh:
    """A ridge with a trail along it, which climbs by `rise`. All have the same ends, so they join."""
    chance = random.Random(f"{length} {rise}")
    steps = [2.0 * index for index in range(length // 2 + 1)]
    stations = [(z, rise * (3 - 2 * z / length) * (z / length) ** 2, 0.0) for z in steps]
    if pit:
        rim = [(pit[0], 0.0, 0.0), (pit[0] + 0.7, 0.0, 1.9), (pit[1] - 0.7, 0.0, 1.9), (pit[1], 0.0, 0.0)]
        stations = sorted([station for station in stations if not pit[0] <= station[0] <= pit[1]] + rim)

    def section(z: float, y: float, sunk: float) -> list[Vec]:
        """From the far foot, over the top, to the near foot."""
        rough = 0.0 if z in (0, length) else 1.0
        top = [(FAR, y - 9, z), (FAR, y + rough * chance.uniform(0, 0.7), z), (3.0, y, z)]
        top += [(x, y - sunk, z) for x in (1.0, -1.0, NEAR)]
        for depth, _ in STRATA:
            out, drop = rough * chance.uniform(-0.25, 0.35), rough * chance.uniform(-0.15, 0.15)
            top.append((NEAR - 0.2 * depth - out * min(depth, 1), y - max(depth + drop, sunk + 0.1 * depth), z))
        return top

    sections = [section(*station) for station in stations]
    colors = [STRATA[1][1], SAND, SAND, TRAIL, SAND] + [color for _, color in STRATA]
    mesh = Mesh()
    for index, (one, two) in enumerate(zip(sections, sections[1:])):
        sunk = [station[2] > 0 for station in stations[index : index + 2]]
        for i, color in enumerate(colors):
            color = "#6e2f30" if any(sunk) and 2 <= i <= 4 else color
            is_lava = all(sunk) and 3 <= i <= 5
            color = LAVA if is_lava else color
            quad = polygon(color, one[i], one[i + 1], two[i + 1]) + polygon(color, one[i], two[i + 1], two[i])
            mesh += quad.glowing() if is_lava else quad
    ends = polygon(STRATA[2][1], *sections[0][::-1]) + polygon(STRATA[2][1], *sections[-1])
    return (mesh + ends).mottled(0.035)


def mesa(radius: float, height: float, color: str, seed: int) -> Mesh:
    """Its top is `height` above the origin, and its foot far below any view."""
    rings = [(2.6, -45), (1.7, height - 11), (1.15, height - 6), (1.05, height - 2.5), (0.9, height), (0, height + 0.3)]
    return lathe([(radius * share, y) for share, y in rings], 7, color).roughened(radius * 0.09, seed).mottled(0.05)


def skyline() -> Mesh:
    near = mesa(6, -2.5, "#c96a4c", 1).at(36, 0, -3) + mesa(3, 2, "#bd5f48", 2).at(48, 0, 6)
    return near + mesa(7, 7, "#b8645a", 3).at(105, 0, 0)


def dome() -> Mesh:
    shell = lathe([(2.3 * math.cos(a / 4 * math.pi / 2) * (a < 4), 0.8 + 2 * math.sin(a / 4 * math.pi / 2)) for a in range(5)], 10, WHITE)
    windows = post(2.34, 0.3, CYAN, 10).glowing().at(0, 0.5, 0)
    lock = box(1.3, 1.5, 1.8, WHITE).at(0, 0, 2.6) + box(1.36, 0.25, 1.86, ORANGE).at(0, 1, 2.6)
    return post(2.4, 0.5, STEEL, 10) + windows + shell + lock + post(0.04, 1.3, DARK, 4).at(0, 2.7, 0)


def dish() -> Mesh:
    bowl = lathe([(0, 0), (0.9, 0.2), (1.6, 0.7), (0.85, 0.32), (0, 0.14)], 10, WHITE)
    bowl += post(0.04, 1.3, DARK, 4) + blob(0.14, "#ff4d4d", 1, 5, 3).glowing().at(0, 1.35, 0)
    return box(1.2, 2.6, 1.2, STEEL, 0.3) + bowl.turned("z", 48).turned("y", 35).at(0, 2.6, 0)


def rover() -> Mesh:
    wheel = (disc(0.5, 0.35, DARK) + disc(0.22, 0.4, STEEL, 6)).turned("y", 90)
    wheels = join(wheel.at(1.0, 0.5, z) for z in (-1.3, 0, 1.3)).paired()
    body = box(1.7, 0.7, 3.6, WHITE).at(0, 0.7, 0) + box(1.74, 0.18, 3.64, ORANGE).at(0, 1.05, 0)
    cabin = box(1.6, 0.6, 1.6, CYAN, 0.8).glowing().at(0, 1.4, 0.8) + box(1.4, 0.12, 1.4, WHITE).at(0, 2, 0.8)
    panel = box(1.5, 0.06, 1.4, BLUE).turned("z", 25).at(0, 1.9, -1) + post(0.06, 0.5, STEEL, 4).at(0, 1.4, -1)
    return wheels + body + cabin + panel


def rocket() -> Mesh:
    hull = lathe([(0.6, 0.7), (0.95, 1.8), (0.95, 3.8), (0.7, 4.9)], 8, WHITE) + cone(0.7, 1.3, ORANGE, 8).at(0, 4.9, 0)
    fins = box(0.14, 2, 1, ORANGE, 0.3).at(0, 0, 1.05).around("y", 4)
    return post(2, 0.15, DARK, 10) + hull + fins + disc(0.32, 0.1, CYAN).glowing().turned("y", 90).at(-0.9, 3.4, 0)


def spires() -> Mesh:
    stones = [(0.9, 4.2, 0.0), (0.7, 2.6, 1.3), (0.6, 1.6, -1.2)]
    return join(lathe([(r, -0.3), (r * 0.6, h * 0.7), (r * 0.75, h * 0.8), (0, h)], 6, "#b9553d").roughened(0.1, 2).at(0, 0, z) for r, h, z in stones).mottled(0.06)


def crawler() -> Mesh:
    shell = blob(0.55, "#8d4de8", 4).scaled(1, 0.62, 1.1).at(0, 0.48, 0)
    legs = join(box(0.09, 0.5, 0.09, DARK).turned("z", 25).at(0.58, 0, z) for z in (-0.35, 0, 0.35)).paired()
    return shell + legs + blob(0.13, "#c8ff4d", 1, 5, 3).glowing().at(0.3, 0.62, -0.45).paired()


def saucer() -> Mesh:
    hull = lathe([(0, 0), (0.45, 0.08), (0.8, 0.35), (0.4, 0.6)], 10, "#8d4de8", "#7a3fd0")
    canopy = lathe([(0.4, 0.6), (0.3, 0.88), (0, 1)], 8, "#c8ff4d").glowing()
    return (hull + canopy).at(0, 1.15, 0)


def hoist() -> Mesh:
    """It hangs over the trail from a mast behind it."""
    mast = box(0.35, 4.2, 0.35, STEEL).at(1.6, 0, 0) + box(2.4, 0.3, 0.35, STEEL).at(0.5, 3.9, 0)
    weight = join(box(1.1, 0.3, 1.0, ("#ffd23f", DARK)[i % 2]).at(0, 1.15 + 0.3 * i, 0) for i in range(5))
    return mast + weight + post(0.06, 1.3, DARK, 4).at(0, 2.65, 0)


def crystal() -> Mesh:
    return lathe([(0, 0), (0.36, 0.4), (0.3, 0.7), (0, 1)], 6, CYAN, "#2fc4f0", "#c9fbff").glowing()


def power_cell() -> Mesh:
    return post(0.3, 0.14, DARK, 8) + post(0.27, 0.6, "#7dff8a", 8).glowing().at(0, 0.14, 0) + post(0.3, 0.14, WHITE, 8).at(0, 0.74, 0)


def models() -> dict[str, Mesh]:
    things: list[Callable[[], Mesh]] = [skyline, dome, dish, rover, rocket, spires, crawler, saucer, hoist, crystal, power_cell]
    return {thing.__name__.replace("_", "-"): thing() for thing in things} | {
        "boulder": blob(0.62, "#5d5470", 7).scaled(1, 0.85, 1).at(0, 0.42, 0),
        "ridge-long": ground(28),
        "ridge-short": ground(14),
        "ridge-crater": ground(14, pit=(5, 9)),
        "ridge-ramp": ground(16, 2.5),
        "ridge-drop": ground(16, -2.5),
    }
