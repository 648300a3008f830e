"""The models of the `flapper` preset. They are seen from -X, with travel to the right. The water is at 0."""

from shapes import Mesh, blob, box, cone, disc, join, lathe, polygon, post, prism

LACQUER, GOLD, JADE, TILE, TIMBER = "#d8382e", "#ffc23d", "#2fa38a", "#2d5468", "#8a5a3b"
STONE, WHITE, GLOW, PINK = "#b9c2bd", "#fbf3e2", "#ffd873", "#ff9ec4"
CEILING, PILLAR = 8.2, 5.0
# The length of one piece of the roof.
BAY = 12


def pillar(shaft: str) -> Mesh:
    """It is 1.5 m thick, and its capital ends at the origin."""
    capital = box(1.5, 0.3, 1.5, GOLD).at(0, -0.3, 0) + box(1.3, 0.3, 1.3, TILE, 1.1).at(0, -0.6, 0)
    rings = join(post(0.73, 0.1, GOLD, 12).at(0, y, 0) for y in (-0.95, -PILLAR))
    return post(0.7, PILLAR - 0.6, shaft, 12).at(0, -PILLAR, 0) + capital + rings


def gallery_roof() -> Mesh:
    """Its underside is the ceiling."""
    beam = box(2.2, 0.45, BAY, "#8f2a2a").at(0, 0, BAY / 2) + box(2.26, 0.07, BAY, GOLD).at(0, 0.02, BAY / 2)
    panels = join(box(2.26, 0.2, 1.3, JADE).at(0, 0.17, 2 * index + 1) for index in range(BAY // 2))
    tiles = (
        prism([(-1.8, 0.45), (1.8, 0.45), (1.8, 0.6), (0, 1.7), (-1.8, 0.6)], 0.5, (TILE, "#3a6a80")[i % 2]).at(0, 0, 0.5 * i + 0.25)
        for i in range(2 * BAY)
    )
    return (beam + panels + join(tiles)).at(0, CEILING, 0)


def shallows() -> Mesh:
    """Two bays of water, which hide the feet of the pillars. The project's ground hides nothing."""
    shades = [(-18, "#2396a8"), (-9, "#28a0ac"), (-5, "#2daab0"), (-2, "#33b3b2"), (1.5, "#3ab9b2"), (4, "")]
    mesh = Mesh()
    for (near, color), (far, _) in zip(shades, shades[1:]):
        for z in range(0, 2 * BAY, 4):
            mesh += polygon(color, (near, 0, z), (near, 0, z + 4), (far, 0, z + 2))
            mesh += polygon(color, (near, 0, z + 4), (far, 0, z + 6), (far, 0, z + 2))
    ripple = polygon("#c9f5ee", (0, 0, -0.9), (-0.14, 0, 0), (0, 0, 0.9), (0.14, 0, 0))
    return mesh.mottled(0.025) + join(ripple.at(2.2 - 7 * index % 11, 0.01, 2 * index + 1) for index in range(BAY))


def jetty() -> Mesh:
    """14 m of boards, whose top is the floor."""
    boards = join(box(2.6, 0.14, 1, "#d9a566").at(0, -0.14, index + 0.5) for index in range(14)).mottled(0.08)
    piles = join(post(0.14, 1, TIMBER, 5).at(1.3, -0.6, z) for z in (0.5, 5, 9.5, 13.8)).paired()
    return boards + piles


def lantern() -> Mesh:
    paper = lathe([(0.14, 0.12), (0.3, 0.26), (0.3, 0.5), (0.14, 0.64)], 8, GLOW, "#ffab3d").glowing()
    return paper + join(post(0.15, 0.07, LACQUER).at(0, y, 0) for y in (0.05, 0.64))


def kite() -> Mesh:
    """A carp, 2 m long and 1 m high, that faces the runner."""
    rings = [(0.26, -1.0), (0.46, -0.6), (0.5, -0.2), (0.42, 0.15), (0.28, 0.45), (0.14, 0.65)]
    body = join(lathe(rings[i : i + 2], 8, ("#3553c7", WHITE)[i % 2]) for i in range(5)).turned("x", 90)
    tail = prism([(0.55, 0), (1, -0.45), (1, 0.45)], 0.06, "#ff7a29").turned("y", -90)
    eye = (disc(0.14, 0.04, WHITE, 8) + disc(0.07, 0.07, TILE, 6)).turned("y", 90).at(0.37, 0.08, -0.74)
    return (body + tail + eye.paired()).at(0, 0.5, 0)


def karst(radius: float, height: float, seed: int) -> Mesh:
    rings = [(1.2, -0.05), (0.95, 0.25), (0.85, 0.6), (0.7, 0.8)]
    cliff = lathe([(radius * r, height * y) for r, y in rings], 7, "#6f9c9a")
    rings = [(0.7, 0.8), (0.45, 0.95), (0, 1)]
    top = lathe([(radius * r, height * y) for r, y in rings], 7, "#4fa578")
    return (cliff + top).roughened(radius * 0.12, seed).mottled(0.06)


def peaks() -> Mesh:
    return karst(5, 15, 1) + karst(3.6, 9, 2).at(-4, 0, 6) + karst(3, 5.5, 3).at(-5, 0, -5)


def islet(radius: float, seed: int) -> Mesh:
    shore = lathe([(radius, -0.6), (radius * 0.85, 0.2)], 8, STONE)
    return (shore + lathe([(radius * 0.85, 0.2), (0, 0.6)], 8, "#6fbf6a")).roughened(0.12, seed).mottled(0.05)


def pagoda() -> Mesh:
    def storey(level: int) -> Mesh:
        width = 2.2 - 0.4 * level
        eaves = lathe([(width * 1.1, 0.9), (width * 0.65, 1.1), (width * 0.45, 1.45)], 4, TILE)
        doors = box(0.4, 0.6, width + 0.04, LACQUER).at(0, 0.15, 0).around("y", 4)
        return (box(width, 1, width, WHITE) + doors + eaves).at(0, 0.4 + 1.35 * level, 0)

    return islet(3.4, 1) + (join(map(storey, range(3))) + cone(0.2, 1.4, GOLD, 5).at(0, 4.5, 0)).turned("y", 25)


def plum_islet() -> Mesh:
    trunk = lathe([(0.22, 0), (0.1, 2)], 5, TIMBER).turned("x", 12)
    tufts = [(1.0, 2.4, 0.4, PINK), (0.7, 1.9, -0.7, "#ffc2da"), (0.6, 1.8, 1.4, "#ffc2da")]
    crown = join(blob(r, color, i, 6, 3).scaled(1, 0.7, 1).at(0, y, z) for i, (r, y, z, color) in enumerate(tufts))
    return islet(2, 2) + trunk + crown


def junk() -> Mesh:
    hull = prism([(-1.3, -0.5), (1.4, -0.5), (2.1, 0.4), (-1.9, 0.55)], 1, TIMBER) + box(0.08, 3.4, 0.08, TILE)
    sail = join(
        prism([(-1.2 + 0.2 * i, 0), (0.7, 0), (0.7, 0.55), (-1 + 0.2 * i, 0.55)], 0.1, "#f58a4a").at(0, 0.8 + 0.62 * i, 0)
        for i in range(4)
    )
    return (hull + sail).turned("y", -80)


def lotus() -> Mesh:
    pads = [(0.55, 0, 0), (0.4, 0.5, 1), (0.35, -0.7, 0.6), (0.45, 0.3, -1.1)]
    petal = lathe([(0, 0), (0.1, 0.2), (0, 0.42)], 3, PINK).turned("x", 42)
    flower = petal.around("y", 6) + cone(0.1, 0.25, GOLD, 4)
    return join(post(radius, 0.03, "#58b964", 7).at(x, 0, z) for radius, x, z in pads).mottled(0.06) + flower


def models() -> dict[str, Mesh]:
    return {
        "pillar-red": pillar(LACQUER),
        "pillar-blue": pillar("#3553c7"),
        "gallery-roof": gallery_roof(),
        "shallows": shallows(),
        "jetty": jetty(),
        "lantern": lantern(),
        "kite": kite(),
        "peaks": peaks(),
        "pagoda": pagoda(),
        "plum-islet": plum_islet(),
        "junk": junk(),
        "lotus": lotus(),
    }
