"""The models of the `hopper` preset. They are seen from -X, with travel to the right."""

import math
import random
from collections.abc import Sequence

from shapes import Mesh, Point, Vec, blob, box, cone, disc, join, lathe, polygon, post, prism

GRASS, LAWN, PATH, LEAF = "#58b947", "#7fd455", "#f0d99a", "#3f9d45"
SOIL, CLAY, ROCK = "#a9703c", "#c58a4e", "#8a6a58"
BARK, SAP, CREAM, INK, THORN = "#8a5a3b", "#eccb92", "#fdf3dc", "#2b2838", "#4a2160"
RED, ORANGE = "#ee4b3e", "#ff8a2a"
# The land's cross-section, from the far side over the top to the keel: each corner, and the colour that follows it.
SECTION = [
    ((3.2, -1.2), SOIL),
    ((3.6, 0.0), LAWN),
    ((0.6, 0.0), PATH),
    ((-0.6, 0.0), LAWN),
    ((-1.5, 0.0), GRASS),
    ((-1.6, -0.4), CLAY),
    ((-1.35, -1.1), SOIL),
    ((-0.9, -1.9), ROCK),
    ((0.8, -3.0), ROCK),
]


def flat(outline: Sequence[Point], width: float, color: str) -> Mesh:
    """A convex outline as the camera sees it, anticlockwise."""
    return prism(outline, width, color).turned("y", -90)


def land(stations: Sequence[Point], seed: int) -> Mesh:
    """Each station is a place along Z, and the share of the full depth there. All ends of full depth join."""
    chance = random.Random(seed)

    def section(z: float, depth: float) -> list[Vec]:
        rough = 0.0 if z in (stations[0][0], stations[-1][0]) else 0.3
        return [(x, y * (depth if y < -0.5 else 1) * (1 + rough * chance.uniform(-1, 1)), z) for (x, y), _ in SECTION]

    sections = [section(*station) for station in stations]
    mesh = polygon(SOIL, *sections[-1])
    for one, two in zip(sections, sections[1:]):
        for i, (_, color) in enumerate(SECTION):
            j = (i + 1) % len(SECTION)
            mesh += polygon(color, one[i], one[j], two[j]) + polygon(color, one[i], two[j], two[i])
    return mesh.mottled(0.03)


def ledge() -> Mesh:
    """A slab of turf, 5 m long and 0.8 m thick."""
    under = box(1.5, 0.55, 4.2, CLAY, 1.15).mottled(0.05)
    return under + box(1.9, 0.25, 5, GRASS).at(0, 0.54, 0) + box(1.8, 0.02, 4.9, LAWN).at(0, 0.78, 0)


def stump(radius: float, height: float) -> Mesh:
    trunk = lathe([(radius * 1.12, 0), (radius, 0.4), (radius, height - 0.02)], 10, BARK, "#7a4d33").mottled(0.06)
    cut = post(radius * 0.88, 0.01, SAP, 10) + post(radius * 0.5, 0.02, "#dcb476", 10)
    shelf = lathe([(0, 0), (0.32, 0.1), (0, 0.2)], 6, ORANGE)
    shelves = shelf.at(-radius * 0.9, height * 0.55, 0.2) + shelf.at(-radius * 0.85, height * 0.4, -0.3)
    return trunk + cut.at(0, height - 0.02, 0) + shelves


def thorns(length: float, seed: int) -> Mesh:
    """A tangle around the Z axis, about 0.7 m thick."""
    chance = random.Random(seed)
    places = [0.6 * (index + 0.5) - length / 2 for index in range(round(length / 0.6))]

    def knot(index: int, z: float) -> Mesh:
        spike = cone(0.13, 0.36, "#e0459c", 3).at(0, 0.1, 0)
        spikes = join(spike.turned("x", turn + chance.uniform(-12, 12)) for turn in (-50, 0, 50, 130, 180, 230))
        return (blob(0.24, THORN, seed + index, 4, 3).scaled(1.6, 1, 1.7) + spikes).at(0, 0, z)

    return join(knot(index, z) for index, z in enumerate(places))


def thorn_bough() -> Mesh:
    """8 m of thorns from 4.1 m up, under the crowns of two trees that stand behind the path."""
    trunk = lathe([(0.45, 0), (0.28, 0.8), (0.22, 5)], 5, BARK)
    trunks = join(trunk.at(2.2, 0, z) for z in (-3, 3))
    crowns = (
        blob(1.35, (LEAF, GRASS)[i % 2], i, 6, 3).scaled(1.3, 0.9, 1).at(0.7, 5.75 + 0.3 * (i % 2), 1.4 * i - 2.8)
        for i in range(5)
    )
    return trunks + join(crowns) + thorns(8, 5).at(0, 4.5, 0)


def dome(radius: float, height: float, color: str, spots: int) -> Mesh:
    """A mushroom's cap, which stands on the origin."""
    cap = lathe([(0.3, 0), (1, 0.12), (0.9, 0.55), (0.55, 0.9), (0, 1)], 10, color)
    spot = lathe([(0.17, 0), (0, 0.05)], 6, CREAM).turned("x", 44).at(0, 0.72, 0.7)
    return (cap + spot.around("y", spots)).scaled(radius, height, radius)


def toadstool(color: str) -> Mesh:
    return lathe([(0.34, 0), (0.22, 0.6), (0.26, 1.7)], 6, CREAM) + dome(1.05, 0.8, color, 5).at(0, 1.6, 0)


def spring_cap() -> Mesh:
    coils = join(post(0.55, 0.05, CREAM, 8).at(0, y, 0) for y in (0, 0.09, 0.18))
    return coils + post(0.4, 0.25, INK, 6) + dome(1.25, 0.38, "#ff3d6e", 10).at(0, 0.22, 0)


def eyes(aside: float, up: float, along: float) -> Mesh:
    eye = disc(0.09, 0.03, "#ffffff", 6) + disc(0.05, 0.05, INK, 6).at(0.02, 0, 0)
    return eye.turned("y", 90).at(aside, up, along).paired()


def cloud() -> Mesh:
    """It is unlit, in two shades, so that it casts no shadow."""
    puffs = [(1.5, -2.8, "#e6f3ff"), (2.3, -0.6, "#ffffff"), (1.9, 1.8, "#f1f8ff"), (1.2, 3.8, "#e6f3ff")]

    def puff(radius: float, color: str) -> Mesh:
        angles = [math.radians(degrees) for degrees in (-25, 0, 25, 50, 72)]
        return lathe([(radius * math.cos(a), radius * math.sin(a)) for a in angles] + [(0, radius)], 8, color)

    return join(puff(radius, color).at(0, 0, z) for radius, z, color in puffs).glowing()


def sky_isle(seed: int, crown: str) -> Mesh:
    keel = lathe([(0, -6), (1.8, -3.4), (3.4, -1.8), (4, -0.4)], 7, SOIL).roughened(0.3, seed).mottled(0.08)
    turf = lathe([(4.3, -0.7), (4.4, -0.1), (2.4, 0.4), (0, 0.5)], 7, LAWN).mottled(0.04)
    tree = post(0.2, 1.8, BARK, 5) + blob(1.4, crown, seed, 6, 3).at(0, 2.7, 0)
    trees = tree.at(0.5, 0.2, 1.4) + tree.scaled(0.7, 0.7, 0.7).at(1, 0.2, -0.6)
    return keel + turf + trees + toadstool(RED).scaled(0.8, 0.8, 0.8).at(-1.5, 0.1, -2.2)


def models() -> dict[str, Mesh]:
    return {
        "sod": land([(0, 1), (1.5, 1), (3, 1.15), (4.5, 1), (6, 1)], 1),
        "sod-end": land([(0, 1), (1, 0.8), (2, 0.42)], 2),
        "ledge": ledge(),
        "stump": stump(0.8, 1.8),
        "great-stump": stump(1.8, 3.8).scaled(0.7, 1, 1),
        "bramble": thorns(1.2, 1).at(0, 0.26, 0),
        "thorn-bough": thorn_bough(),
        "spring-cap": spring_cap(),
        "toadstool-blue": toadstool("#5b8ff5"),
        "toadstool-orange": toadstool("#ffa53a"),
        "cloud": cloud(),
        "sky-isle": sky_isle(1, GRASS),
        "blossom-isle": sky_isle(2, "#f7a3c2"),
    }
