"""The models of the `runner` preset. Other presets share its coin and its obstacles."""

import math

from shapes import Mesh, blob, box, cone, disc, join, lathe, mound, polygon, post, prism, stripes

BARK, WOOD, DARK_WOOD = "#8a5a3b", "#d99a55", "#a9703c"
WHITE, RED, YELLOW, SLATE, GLASS = "#f8f5ec", "#ee4b3e", "#ffc933", "#39404f", "#a8dcf5"


def coin() -> Mesh:
    rim = lathe([(0.27, -0.05), (0.33, -0.025), (0.33, 0.025), (0.27, 0.05)], 12, "#ffb416").turned("x", 90)
    ray = prism([(0.0, 0.0), (0.055, 0.075), (0.0, 0.2), (-0.055, 0.075)], 0.12, "#fff6c2")
    return (rim + (disc(0.25, 0.105, "#ffd230", 12) + ray.around("z", 5)).glowing()).at(0, 0.33, 0)


def tree(leaves: str, lighter: str, seed: int) -> Mesh:
    trunk = lathe([(0.34, 0), (0.2, 0.7), (0.16, 2.6)], 5, BARK)
    tufts = blob(1.05, lighter, seed + 1, 6, 3).at(1.0, 2.7, -0.5) + blob(0.95, lighter, seed + 2, 6, 3).at(
        -1.0, 3.0, 0.3
    )
    return trunk + blob(1.65, leaves, seed).at(0, 3.6, 0) + tufts


def pine() -> Mesh:
    tiers = [(1.75, 1.1, "#23804f"), (1.35, 2.7, "#2b9459"), (0.95, 4.2, "#38a864")]
    return post(0.22, 1.3, BARK, 5) + join(cone(r, 2.6, color).at(0, y, 0) for r, y, color in tiers).mottled(0.04)


def flowers() -> Mesh:
    def flower(index: int) -> Mesh:
        petals = lathe([(0, 0.3), (0.15, 0.42), (0, 0.48)], 5, (WHITE, YELLOW, "#ff7fa8")[index % 3])
        return (cone(0.07, 0.4, "#3f9d45", 3) + petals).at(0.25 + 0.12 * index, 0, 0).turned("y", 137 * index)

    return join(map(flower, range(7)))


def fence() -> Mesh:
    """Four metres of it, along Z."""
    posts = join(box(0.14, 1.15, 0.14, WHITE).at(0, 0, z) for z in (-1, 1))
    return posts + join(box(0.06, 0.13, 4, WHITE).at(0, y, 0) for y in (0.5, 0.88))


def lamp() -> Mesh:
    pole = lathe([(0.16, 0), (0.07, 0.7), (0.055, 3.3)], 6, SLATE)
    return (
        pole + box(0.22, 0.42, 0.22, "#fff0b0", 1.6).at(0, 3.3, 0).glowing() + cone(0.34, 0.26, SLATE, 4).at(0, 3.72, 0)
    )


def gabled(width: float, height: float, depth: float, walls: str, roof: str) -> Mesh:
    half, ridge = width / 2, height + width * 0.42
    body = prism([(-half, 0), (half, 0), (half, height), (0, ridge), (-half, height)], depth, walls)
    eave = (half + 0.45, height - 0.38)
    return body + prism([(0, ridge), eave, (eave[0], eave[1] + 0.3), (0, ridge + 0.3)], depth + 0.7, roof).paired()


def cottage(walls: str, roof: str, height: float) -> Mesh:
    """It has windows all round, so that it suits either side of the road."""
    window = (
        box(1.0, 1.2, 0.1, WHITE) + box(0.8, 1.0, 0.14, GLASS).at(0, 0.1, 0) + box(1.2, 0.2, 0.3, BARK).at(0, -0.15, 0)
    )
    floors = [1.2 + 2.3 * floor for floor in range(round(height / 2.6))]
    gable = join(window.at(1.15, y, -3).paired() for y in floors) + disc(0.36, 0.12, WHITE, 8).at(0, height + 0.7, -3)
    front = join(window.at(1.8, y, -2.4).paired() for y in floors) + box(1.1, 2.1, 0.14, roof).at(0, 0, -2.4)
    house = gabled(4.8, height, 6, walls, roof) + (gable + front.turned("y", 90)).around("y", 2)
    return house + box(4.9, 0.4, 6.1, "#b9b2a6") + box(0.7, 2, 0.7, "#b5705a").at(1.1, height + 0.6, 1.4)


def barn() -> Mesh:
    brace = box(0.2, 3.9, 0.1, WHITE).at(0, -1.95, 0).turned("z", 45).paired().at(0, 1.5, -0.08)
    door = box(3.3, 3.15, 0.1, WHITE) + box(2.9, 2.95, 0.16, "#a5302a") + brace + box(1, 1, 0.1, WHITE).at(0, 4.2, 0)
    silo = post(1.6, 7, "#cfd6dc", 10) + lathe([(1.7, 7), (1.2, 8), (0, 8.5)], 10, "#6f8496")
    return gabled(7, 4, 9, "#cf4338", "#5d6675") + door.at(0, 0, -4.5).around("y", 2) + silo.at(0, 0, 6.6)


def windmill() -> Mesh:
    sail = box(0.18, 5.2, 0.14, BARK) + box(1.15, 3.9, 0.06, WHITE).at(0.6, 1.3, 0)
    sails = (sail.around("z", 4) + disc(0.35, 1.8, BARK, 6).at(0, 0, 0.6)).turned("z", 25).at(0, 8.2, -2.6)
    tower = lathe([(2.6, 0), (1.6, 8)], 8, "#f3e3c3") + cone(2.1, 2.4, RED, 8).at(0, 8, 0)
    return tower + sails + box(1.1, 2, 0.6, BARK).at(0, 0, -2.2) + box(0.7, 0.9, 0.4, GLASS).at(0, 4, -1.8)


def bunting() -> Mesh:
    """It spans the road, above the chase camera."""

    def sag(x: float) -> float:
        return 5.3 + 0.06 * x * x

    def flag(index: int) -> Mesh:
        left, right = index * 0.64 - 3.52, index * 0.64 - 2.88
        outline = [(left, sag(left)), (left + 0.32, sag(left + 0.32) - 0.62), (right, sag(right))]
        return prism(outline, 0.02, (RED, YELLOW, "#3b9df2", WHITE)[index % 4])

    pole = post(0.09, 6.2, WHITE) + blob(0.17, YELLOW, 1, 5, 3).at(0, 6.3, 0)
    return pole.at(3.55, 0, 0).paired() + join(map(flag, range(11)))


def hurdle() -> Mesh:
    leg = box(0.09, 0.66, 0.09, SLATE) + box(0.14, 0.07, 0.4, SLATE)
    return leg.at(0.55, 0, 0.06).paired() + stripes(1.36, 0.32, 0.07, 5, RED, WHITE).at(0, 0.38, 0)


def log() -> Mesh:
    return (disc(0.33, 1.34, BARK, 8).mottled(0.08) + disc(0.26, 1.38, "#eccb92", 8)).turned("y", 90).at(0, 0.31, 0)


def hay_bale() -> Mesh:
    return (
        box(1.3, 0.66, 0.75, "#f0cb5a", 0.95).mottled(0.04)
        + box(0.07, 0.68, 0.77, DARK_WOOD, 0.96).at(0.35, 0, 0).paired()
    )


def signboard() -> Mesh:
    """A board to slide under, with an arrow that says so."""
    arrow = prism([(-0.27, 0.36), (0.0, 0.08), (0.27, 0.36)], 0.12, WHITE) + box(0.2, 0.22, 0.12, WHITE).at(0, 0.36, 0)
    board = stripes(1.3, 0.16, 0.1, 7, YELLOW, SLATE) + (box(1.3, 0.68, 0.08, "#2f7df0") + arrow).at(0, 0.16, 0)
    return box(0.08, 1.95, 0.12, WHITE).at(0.68, 0, 0).paired() + board.at(0, 1.05, 0)


def crates() -> Mesh:
    def crate(size: float) -> Mesh:
        slats = box(0.14, 1, 0.05, DARK_WOOD).at(0.44, 0, 0).paired() + join(
            box(0.76, 0.13, 0.05, DARK_WOOD).at(0, y, 0) for y in (0, 0.87)
        )
        brace = box(0.12, 1.15, 0.03, DARK_WOOD).at(0, -0.575, 0).turned("z", 45).at(0, 0.5, 0)
        return (box(0.97, 0.99, 0.97, WOOD) + (slats + brace).at(0, 0, 0.49).around("y", 4)).scaled(size, size, size)

    return crate(1.22) + crate(1.0).turned("y", 14).at(0, 1.22, 0)


def van() -> Mesh:
    """It is white, for a part's colour to paint. The runner sees its back."""
    side = [(-1.6, 0.3), (1.6, 0.3), (1.6, 1.15), (1.1, 2.05), (-1.5, 2.05), (-1.6, 1.9)]
    body = prism(side, 1.34, "#ffffff") + prism([(0.3, 1.25), (1.57, 1.25), (1.22, 1.88), (0.3, 1.88)], 1.37, SLATE)
    wheel = disc(0.33, 0.2, "#22252d") + disc(0.16, 0.23, "#cfd6dc", 6)
    wheels = join(wheel.at(x, 0.33, z) for x in (-0.95, 0.95) for z in (-0.6, 0.6))
    back = box(0.48, 0.5, 0.06, SLATE).at(0.28, 1.28, -1.6) + box(0.16, 0.26, 0.06, RED).at(0.54, 0.72, -1.6).glowing()
    return (body + wheels).turned("y", -90) + back.paired() + box(1.4, 0.18, 3.36, "#8f98a6").at(0, 0.32, 0)


def sheep() -> Mesh:
    legs = join(box(0.08, 0.3, 0.08, SLATE).at(x, 0, z) for x in (-0.3, 0.2) for z in (-0.14, 0.14))
    eye = box(0.05, 0.05, 0.02, WHITE).at(0.06, 0.17, -0.15)
    head = box(0.22, 0.27, 0.3, SLATE) + (box(0.14, 0.06, 0.06, SLATE).at(0.17, 0.2, 0.05) + eye).paired()
    return (
        legs
        + blob(0.3, WHITE, 3).scaled(1.65, 0.95, 1.1).at(-0.06, 0.48, 0)
        + head.turned("y", -35).at(0.46, 0.45, -0.1)
    )


def field() -> Mesh:
    """Rows of wheat, 20 m along Z."""
    row = prism([(-0.45, 0), (0.45, 0), (0.3, 0.6), (-0.3, 0.6)], 20, "#f2cd5c")
    soil = polygon("#a9773f", (-6, 0.03, -10.4), (-6, 0.03, 10.4), (6, 0.03, 10.4), (6, 0.03, -10.4))
    return soil + join(row.at(1.3 * index - 5.2, 0, 0) for index in range(9)).mottled(0.04)


def truss() -> Mesh:
    """One side of a bridge, 16 m along Z."""

    def height(x: float) -> float:
        return 3.4 * math.cos(x / 16 * math.pi)

    bows = (
        prism(
            [(x, height(x) - 0.2), (x + 2, height(x + 2) - 0.2), (x + 2, height(x + 2) + 0.2), (x, height(x) + 0.2)],
            0.3,
            RED,
        )
        for x in range(-8, 8, 2)
    )
    hangers = (box(0.12, height(x), 0.12, WHITE).at(x, 0, 0) for x in range(-6, 8, 2))
    return (join(bows) + join(hangers) + box(16, 0.35, 0.34, RED)).turned("y", 90)


def models() -> dict[str, Mesh]:
    return {
        "coin": coin(),
        "hurdle": hurdle(),
        "log": log(),
        "hay-bale": hay_bale(),
        "signboard": signboard(),
        "crates": crates(),
        "van": van(),
        "sheep": sheep(),
        "traffic-cone": box(0.42, 0.05, 0.42, SLATE)
        + cone(0.17, 0.68, "#ff7a29")
        + lathe([(0.105, 0.3), (0.07, 0.44)], 7, WHITE),
        "oak": tree("#4fae45", "#72c64f", 1),
        "maple": tree("#f08a32", "#f8b13e", 4),
        "cherry": tree("#f7a3c2", "#fcc6d9", 7),
        "pine": pine(),
        "bush": blob(0.7, "#3f9d45", 2, 6, 3).at(0, 0.35, 0) + blob(0.5, "#5fba4c", 3, 6, 3).at(0.55, 0.25, -0.4),
        "rock": blob(0.7, "#a6abb3", 5, 5, 3).scaled(1.2, 0.8, 1).at(0, 0.25, 0)
        + blob(0.3, "#bcc0c6", 6, 5, 3).at(0.8, 0.1, -0.5),
        "flowers": flowers(),
        "hill": mound(17, 9, "#69b955", 1)
        + join(pine().at(x, y, z) for x, y, z in [(2, 7.6, -3), (-3, 7.2, -4), (-9, 4.4, -6)]),
        "fence": fence(),
        "lamp": lamp(),
        "cottage": cottage("#fbeccb", "#e0583f", 3),
        "town-house": cottage("#bfe0ee", "#47618f", 5.2),
        "inn": cottage("#f9cf8a", "#3f8f83", 5.2),
        "barn": barn(),
        "windmill": windmill(),
        "wheat": field(),
        "bunting": bunting(),
        "truss": truss(),
    }
