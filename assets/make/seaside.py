"""The models of the `coaster` preset."""

from shapes import Mesh, blob, box, cone, join, lathe, mound, post, prism
from temple import palm

WHITE, RED, YELLOW, SAND = "#f8f5ec", "#ee4b3e", "#ffc933", "#f5e0a3"


def balloon(*colors: str) -> Mesh:
    """Its tether ends at the origin."""
    skin = lathe([(0.25, 0), (1.1, 1.1), (1.6, 2.2), (1.5, 3.1), (0.9, 3.8), (0, 4.05)], 10, *colors)
    return post(0.025, 5, "#5a4636", 3) + skin.at(0, 5, 0)


def island() -> Mesh:
    land = mound(8, 1.1, SAND, 2) + mound(5, 2.2, "#69c055", 3) + blob(1.1, "#a6abb3", 4, 5, 3).at(5.5, 0.5, 2)
    palms = (
        palm().scaled(0.65, 0.65, 0.65).turned("y", turn).at(x, 1.2, z) for x, z, turn in [(1, 1, 0), (-2, -1, 150)]
    )
    return post(10.5, 0.03, "#62d3dc", 12) + land + join(palms)


def lighthouse() -> Mesh:
    tower = join(lathe([(1.05 - 0.09 * i, i), (0.96 - 0.09 * i, i + 1)], 8, (WHITE, RED)[i % 2]) for i in range(5))
    top = post(0.9, 0.15, "#39404f", 8) + post(0.45, 0.8, "#fff0b0", 8).glowing() + cone(0.7, 0.6, RED, 8).at(0, 0.8, 0)
    return post(6, 0.03, "#62d3dc", 10) + mound(4, 1.4, "#a6abb3", 5) + (tower + top.at(0, 5, 0)).at(0, 1, 0)


def sailboat() -> Mesh:
    hull = box(3.2, 0.6, 0.9, RED, 1.35) + post(0.06, 4.8, "#8a5a3b", 4)
    sails = prism([(0.15, 1), (2, 1), (0.15, 4.7)], 0.03, WHITE) + prism(
        [(-1.7, 0.9), (-0.15, 0.9), (-0.15, 4)], 0.03, YELLOW
    )
    return (hull + sails).turned("y", 25)


def hoop() -> Mesh:
    """It rings the track, above the chase camera."""
    pieces = (box(1.36, 0.3, 0.35, (YELLOW, WHITE)[i % 2]).at(0, 4, 0).turned("z", 18 * i) for i in range(20))
    return join(pieces).at(0, 1.9, 0)


def models() -> dict[str, Mesh]:
    return {
        "balloon-red": balloon(RED, WHITE),
        "balloon-yellow": balloon(YELLOW, "#3b9df2"),
        "island": island(),
        "palm": palm(),
        "lighthouse": lighthouse(),
        "sailboat": sailboat(),
        "hoop": hoop(),
    }
