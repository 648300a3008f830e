"""The models of the `dungeon` preset. A tile is 6 m square around the origin, and north is -Z."""

import random

from shapes import Mesh, blob, box, cone, join, lathe, polygon, post
from temple import flame

STONE, HEIGHT = 1.5, 2.4
ROCK, BRICK, MORTAR, FLAG, COPING = "#2b2a3d", "#8f86a3", "#4a4460", "#cdb48f", "#a79fbd"
WOOD, IRON, GOLD, BONE = "#9a5f36", "#4a5160", "#ffc23a", "#f1ead8"

# Four rows of four squares, from the north. "#" is rock.
PLANS = {
    "passage": "#..# #..# #..# #..#",
    "passage-bend": "#..# #... #... ####",
    "passage-fork": "#..# #... #... #..#",
    "passage-cross": "#..# .... .... #..#",
    "passage-end": "#..# #..# #..# ####",
    "hall": ".... .... .... ....",
    "hall-wall": "#### .... .... ....",
    "hall-door": "#..# .... .... ....",
    "hall-corner": "#### #... #... #...",
    "hall-buttress": "#... .... .... ....",
}


def flat(color: str, half: float, height: float) -> Mesh:
    return polygon(color, (-half, height, -half), (-half, height, half), (half, height, half), (half, height, -half))


def facing() -> Mesh:
    """The masonry on the south side of a square of rock."""

    def face(color: str, left: float, right: float, low: float, high: float, out: float) -> Mesh:
        z = STONE / 2 + out
        return polygon(color, (left, low, z), (right, low, z), (right, high, z), (left, high, z))

    joints = [(-0.75, 0.25, 0.75), (-0.75, -0.25, 0.75)]
    bricks = (
        face(BRICK, left + 0.03, right - 0.03, 0.75 * row + 0.03, 0.75 * row + 0.72, 0.03)
        for row in range(3)
        for left, right in zip(joints[row % 2], joints[row % 2][1:])
    )
    coping = box(STONE + 0.16, 0.22, 0.4, COPING).at(0, HEIGHT - 0.16, STONE / 2 - 0.12)
    return face(MORTAR, -0.75, 0.75, 0, HEIGHT, 0) + join(bricks) + Mesh(tuple(f for f in coping.faces if f.normal()[1] >= 0))


def shell(plan: str) -> Mesh:
    """The floor and the rock of a tile, with masonry wherever they meet."""
    rows = plan.split()
    stones, rock = Mesh(), flat(MORTAR, 2 * STONE, -0.03)
    for row, column in ((row, column) for row in range(4) for column in range(4)):
        x, z = (column - 1.5) * STONE, (row - 1.5) * STONE
        if rows[row][column] == ".":
            stones += flat(FLAG, STONE / 2 - 0.04, 0).at(x, 0, z)
            continue
        rock += box(STONE, HEIGHT, STONE, ROCK).at(x, 0, z)
        for turn, (down, across) in enumerate([(1, 0), (0, 1), (-1, 0), (0, -1)]):
            if row + down in range(4) and column + across in range(4) and rows[row + down][column + across] == ".":
                stones += facing().turned("y", 90 * turn).at(x + 0.01 * across, 0, z + 0.01 * down)
    return rock + stones.mottled(0.07)


def torch() -> Mesh:
    """It hangs on a wall at Z = 0 that faces south."""
    stick = (box(0.09, 0.6, 0.09, WOOD) + box(0.12, 0.14, 0.12, IRON, 1.8).at(0, 0.52, 0)).turned("x", 22)
    return (stick + flame().scaled(0.8, 0.8, 0.8).at(0, 0.6, 0.25)).at(0, 1.15, 0.05)


def chest() -> Mesh:
    lid = box(1.3, 0.3, 0.85, WOOD, 0.8).at(0, 0, 0.42).turned("x", -70).at(0, 0.6, -0.42)
    bands = join(box(0.12, 0.62, 0.89, GOLD).at(x, 0, 0) for x in (-0.45, 0.45))
    spilt = join(post(0.13, 0.05, GOLD).at(0.3 * i - 0.5, 0, 0.7 + 0.25 * (i % 2)) for i in range(4))
    return box(1.3, 0.6, 0.85, WOOD) + bands + lid + (blob(0.42, GOLD, 2, 6, 3).scaled(1.3, 0.5, 0.85).at(0, 0.62, 0) + spilt).glowing()


def barrels() -> Mesh:
    barrel = lathe([(0.36, 0), (0.47, 0.35), (0.47, 0.75), (0.36, 1.1)], 8, WOOD, "#86502c") + post(0.485, 0.1, IRON, 8).at(0, 0.5, 0)
    return barrel + barrel.at(0.95, 0, 0.1) + barrel.scaled(0.85, 0.85, 0.85).at(0.3, 0, 0.85)


def bones() -> Mesh:
    chance = random.Random(4)
    bone = box(0.08, 0.08, 0.6, BONE) + join(box(0.18, 0.1, 0.12, BONE).at(0, 0, z) for z in (-0.3, 0.3))
    strewn = join(bone.turned("y", chance.uniform(0, 180)).at(chance.uniform(-0.7, 0.7), 0, chance.uniform(0.3, 1)) for _ in range(3))
    return strewn + blob(0.22, BONE, 1, 6, 3).at(0, 0.2, 0) + box(0.08, 0.08, 0.06, ROCK).at(0.08, 0.2, 0.18).paired()


def table() -> Mesh:
    def trestle(width: float, height: float) -> Mesh:
        return box(width, 0.1, 3, WOOD).at(0, height, 0) + join(box(width * 0.7, height, 0.12, "#74452a").at(0, 0, z) for z in (-1.1, 1.1))

    plates = join(post(0.18, 0.04, BONE).at(0.3, 0.9, z).paired() for z in (-0.9, 0.9))
    candle = post(0.05, 0.25, BONE, 4).at(0, 0.9, 0) + flame().scaled(0.3, 0.3, 0.3).at(0, 1.15, 0)
    return trestle(1.2, 0.8) + trestle(0.4, 0.42).at(1.05, 0, 0).paired() + plates + candle


def crystals() -> Mesh:
    shard = lathe([(0.14, 0), (0.26, 1), (0, 1.5)], 5, "#46e0e8", "#8df5f0", "#2fb6dc")
    around = join(shard.scaled(0.7, 0.45 + 0.08 * i, 0.7).turned("x", 32).turned("y", 72 * i) for i in range(5))
    return lathe([(1.6, 0), (1.6, 0.35), (1.3, 0.35), (1.3, 0.1)], 8, COPING) + (post(1.3, 0.25, "#1f8fbf", 8) + shard + around).glowing()


def stairs(banner: str) -> Mesh:
    """They rise to the south, between two flags."""
    steps = join(box(2.8, 0.4 * (step + 1), 0.5, COPING).at(0, 0, 0.5 * step - 1.25) for step in range(6)).mottled(0.05)
    flag = post(0.06, 2.6, IRON, 4) + cone(0.14, 0.3, GOLD, 4).at(0, 2.6, 0) + box(0.9, 1.2, 0.06, banner).at(0.5, 1.3, 0).glowing()
    return steps + flag.at(1.7, HEIGHT, 1.7).paired()


def models() -> dict[str, Mesh]:
    shells = {f"dungeon-{name}": shell(plan) for name, plan in PLANS.items()}
    return shells | {
        "torch": torch(),
        "chest": chest(),
        "barrels": barrels(),
        "bones": bones(),
        "table": table(),
        "crystals": crystals(),
        "stairs-in": stairs("#4fd06a"),
        "stairs-out": stairs("#ff5a4a"),
    }
