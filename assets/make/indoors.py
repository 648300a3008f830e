"""The models of the `rooms` preset, which builds the rest from primitives."""

import random

from shapes import Mesh, blob, box, cone, join, lathe, polygon, post

BRASS = "#d9a441"


def books() -> Mesh:
    """A shelf's worth, 2 m along Z."""
    chance = random.Random(2)
    colors = ["#b8403a", "#2f6f8f", "#d9a441", "#3f7f5a", "#ece0c4", "#6a4a8a", "#8a3f52"]
    return join(
        box(0.3, 0.36 + 0.16 * chance.random(), 0.19, colors[i * 3 % 7]).at(0, 0, 0.2 * i - 0.9) for i in range(10)
    )


def chandelier() -> Mesh:
    """It hangs from the origin."""
    candle = post(0.05, 0.22, "#fff6df", 4) + lathe([(0, 0.22), (0.07, 0.32), (0, 0.48)], 4, "#ffd25e").glowing()
    arm = (
        box(0.06, 0.05, 0.8, BRASS).at(0, 0, 0.4)
        + box(0.66, 0.09, 0.07, BRASS).at(0, 0, 0.78)
        + candle.at(0, 0.08, 0.78)
    )
    return (post(0.035, 1.1, BRASS, 4) + arm.around("y", 8)).at(0, -1.1, 0)


def plant() -> Mesh:
    leaves = join(cone(0.17, 1.25, "#3f9d55", 3).turned("x", 10 + 5 * (i % 4)).turned("y", 137 * i) for i in range(9))
    return lathe([(0.22, 0), (0.38, 0.5), (0.3, 0.62)], 8, "#3f6fb5") + leaves.mottled(0.12).at(0, 0.5, 0)


def armour() -> Mesh:
    steel, dark = "#c3ccd8", "#39404f"
    side = (
        box(0.22, 0.8, 0.24, steel).at(0.15, 0.2, 0)
        + box(0.17, 0.65, 0.2, steel).at(0.42, 0.95, 0)
        + blob(0.18, BRASS, 1, 5, 3).at(0.4, 1.6, 0)
    )
    head = (
        lathe([(0.19, 0), (0.21, 0.25), (0, 0.45)], 6, steel)
        + box(0.26, 0.06, 0.1, dark).at(0, 0.17, -0.16)
        + cone(0.09, 0.3, "#d8433a", 4).at(0, 0.4, 0)
    )
    halberd = post(0.03, 2.1, dark, 4) + cone(0.12, 0.3, steel, 4).at(0, 1.9, 0)
    body = box(0.5, 0.7, 0.32, steel, 1.25).at(0, 1, 0) + box(0.3, 0.75, 0.42, "#d8433a").at(0, 0.85, 0)
    return box(1.2, 0.2, 0.8, dark) + side.paired() + body + head.at(0, 1.7, 0) + halberd.at(0.55, 0.2, -0.15)


def models() -> dict[str, Mesh]:
    # It has no upper face, so a camera above sees into the room.
    ceiling = polygon("#ffffff", (-0.5, 0, -0.5), (0.5, 0, -0.5), (0.5, 0, 0.5), (-0.5, 0, 0.5))
    return {"books": books(), "chandelier": chandelier(), "plant": plant(), "armour": armour(), "ceiling": ceiling}
