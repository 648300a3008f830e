"""The models of the `town` preset. A tile is 12 m square around the origin, and north is -Z."""

import math
from collections.abc import Sequence

from countryside import BARK, GLASS, RED, SLATE, WHITE, WOOD, YELLOW, cottage
from shapes import Mesh, Point, box, cone, join, lathe, polygon, post, prism, stripes

HALF, KERB, DEPTH = 6.0, 0.2, -1.2
GRASS, PAVING, ASPHALT, WATER, QUAY = "#7cc85a", "#ddd5c4", "#5d6574", "#4fb4e6", "#b9b2a6"

# From and to, measured from one edge; then the height and the colour.
Band = tuple[float, float, float, str]

VERGE: list[Band] = [(0, 1.4, KERB, GRASS), (1.4, 3, KERB, PAVING)]
STREET: list[Band] = [*VERGE, (3, 9, 0, ASPHALT), (9, 10.6, KERB, PAVING), (10.6, 12, KERB, GRASS)]
RIVER: list[Band] = [
    (0, 2.4, KERB, GRASS),
    (2.4, 3, KERB + 0.1, QUAY),
    (3, 9, -0.7, WATER),
    (9, 9.6, KERB + 0.1, QUAY),
    (9.6, 12, KERB, GRASS),
]


def slab(outline: Sequence[Point], top: float, color: str) -> Mesh:
    """A convex outline in X and Z, anticlockwise from above."""
    upper = list(dict.fromkeys((round(x, 4), top, round(z, 4)) for x, z in outline))
    sides = (polygon(color, a, (a[0], DEPTH, a[2]), (b[0], DEPTH, b[2]), b) for a, b in zip(upper, upper[1:] + upper[:1]))
    return polygon(color, *upper) + join(sides)


def mark(x: float, z: float, width: float, depth: float) -> Mesh:
    corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
    return polygon(WHITE, *((x + a * width / 2, 0.04, z + b * depth / 2) for a, b in corners))


def straight(bands: Sequence[Band]) -> Mesh:
    """From north to south, with the first band in the west."""
    return join(
        slab([(a - HALF, -HALF), (a - HALF, HALF), (b - HALF, HALF), (b - HALF, -HALF)], top, color) for a, b, top, color in bands
    )


def curved(bands: Sequence[Band], steps: int) -> Mesh:
    """From north to east, around the north-east corner. A band that ends at 12 m fills the tile."""

    def point(radius: float, step: int) -> Point:
        sin, cos = math.sin(step * math.pi / 2 / steps), math.cos(step * math.pi / 2 / steps)
        reach = radius / max(sin, cos) if radius == 2 * HALF else radius
        return (HALF - reach * cos, reach * sin - HALF)

    return join(
        slab([point(a, step), point(b, step), point(b, step + 1), point(a, step + 1)], top, color)
        for a, b, top, color in bands
        for step in range(steps)
    )


def junction(arms: int) -> Mesh:
    """Four arms, or three without the western one."""
    corners = join(curved(VERGE, 3).turned("y", -90 * turn) for turn in range(2 if arms == 3 else 4))
    zebra = join(mark(x, -4.6, 0.55, 1.9) for x in (-2.2, -1.1, 0, 1.1, 2.2))
    if arms == 4:
        return straight([(0, 12, 0, ASPHALT)]) + corners + zebra.around("y", 4)
    return straight([*VERGE, (3, 12, 0, ASPHALT)]) + corners + zebra.turned("y", -90) + dashes()


def dashes() -> Mesh:
    return join(mark(0, z, 0.22, 2) for z in (-4, 0, 4))


def bend() -> Mesh:
    marks = (mark(-HALF, 0, 0.22, 1.6).turned("y", angle).at(HALF, 0, -HALF) for angle in (15, 45, 75))
    return curved(STREET, 6) + join(marks)


def dead_end() -> Mesh:
    """The street comes from the north."""
    approach = straight(STREET).scaled(1, 1, 0.5).at(0, 0, -HALF / 2)
    round_end = curved([(0, 6, 0, ASPHALT), (6, 9.2, KERB, PAVING), (9.2, 12, KERB, GRASS)], 4)
    quarter = round_end.at(-HALF, 0, HALF).scaled(0.5, 1, 0.5)
    return approach + quarter + quarter.turned("y", 90) + mark(0, -4, 0.22, 2)


def bridge() -> Mesh:
    """The street runs from north to south over the river."""
    deck = straight(STREET[1:4]).mapped(lambda p: (p[0], max(p[1], -0.25), p[2]))
    river = straight([(a, b, min(top, KERB - 0.01), color) for a, b, top, color in RIVER]).turned("y", 90)
    bank = river.mapped(lambda p: (4.6 + (p[0] + HALF) * 1.4 / 12, p[1], p[2]))
    parapet = prism([(-4, 0), (4, 0), (4, 0.9), (2, 1.3), (-2, 1.3), (-4, 0.9)], 0.45, "#c9755a").turned("y", 90)
    piers = join(box(0.7, 1.4, 0.7, QUAY).at(0, 0, z) for z in (-4.2, 4.2))
    water = box(9.2, 0.5, 12, WATER).at(0, DEPTH, 0)
    return deck + water + (bank + (parapet + piers).at(4.5, 0, 0)).paired() + dashes()


def fountain() -> Mesh:
    basin = lathe([(2.5, 0), (2.5, 0.6), (2.15, 0.6), (2.15, 0.3)], 10, QUAY)
    bowl = lathe([(0.4, 0), (0.25, 1.5), (1.1, 1.9), (1.1, 2.0)], 8, WHITE)
    return basin + post(2.15, 0.45, WATER, 10) + bowl + lathe([(0.95, 2.0), (0.15, 2.15), (0.3, 2.9), (0, 3.2)], 8, "#bfe9fb")


def stall(color: str) -> Mesh:
    poles = join(box(0.1, 2.2, 0.1, BARK).at(x, 0, z) for x in (-1.3, 1.3) for z in (-0.9, 0.9))
    awning = stripes(3.1, 0.1, 2.5, 7, color, WHITE).turned("x", 12).at(0, 2.2, 0)
    return poles + awning + box(2.6, 0.8, 1, WOOD).at(0, 0, 0.5) + stripes(2.4, 0.2, 0.8, 3, RED, YELLOW, "#72c64f").at(0, 0.8, 0.5)


def chapel() -> Mesh:
    clock = post(0.6, 0.1, WHITE, 10).turned("x", 90).at(0, 8, 1.5) + box(0.1, 0.5, 0.1, SLATE).at(0, 8, 1.6)
    tower = box(3, 9.6, 3, "#efe2c6") + (clock + box(0.6, 1.5, 0.1, GLASS).at(0, 4.4, 1.5)).around("y", 4)
    spire = cone(2.5, 5, "#3f8f86", 4).at(0, 9.6, 0)
    return cottage("#efe2c6", "#3f8f86", 3.2).at(0, 0, -1.5) + (tower + spire + box(1.3, 2.4, 0.2, BARK).at(0, 0, 1.5)).at(0, 0, 2.4)


def models() -> dict[str, Mesh]:
    return {
        "street": straight(STREET) + dashes(),
        "street-bend": bend(),
        "street-junction": junction(3),
        "street-crossroads": junction(4),
        "street-end": dead_end(),
        "street-bridge": bridge(),
        "river": straight(RIVER),
        "river-bend": curved(RIVER, 6),
        "fountain": fountain(),
        "stall-red": stall(RED),
        "stall-blue": stall("#3f8fe0"),
        "chapel": chapel(),
    }
