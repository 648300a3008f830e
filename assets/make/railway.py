"""The models of the `metro` preset. Its three tracks are 2 m apart."""

from shapes import Mesh, Point, box, cone, disc, join, lathe, polygon, post, prism, stripes

WHITE, RED, YELLOW, BLUE, TEAL = "#f8f5ec", "#ee4b3e", "#ffc933", "#2f7df0", "#22b3a6"
SLATE, STEEL, GLASS, LIGHT = "#39404f", "#aab4c4", "#2c4a70", "#fff3b8"
BRICK, STONE, TIMBER, IRON = "#c9694a", "#e6dcc8", "#7d5a40", "#2f6f6a"
# A car's half width, height and length.
HALF, ROOF, CAR = 0.9, 2.4, 12.0
# The length of the pieces that are laid end to end.
BAY = 24


def pane(width: float, height: float, color: str) -> Mesh:
    """One face, which stands on the origin and looks along -Z."""
    half = width / 2
    return polygon(color, (half, 0, 0), (-half, 0, 0), (-half, height, 0), (half, height, 0))


def patch(width: float, length: float, color: str) -> Mesh:
    """One face, which lies around the origin and looks up."""
    return pane(width, length, color).at(0, -length / 2, 0).turned("x", 90)


def on_both_sides(mesh: Mesh, half_width: float) -> Mesh:
    """Turns panes to look along -X and +X."""
    return mesh.turned("y", 90).at(-half_width, 0, 0).paired()


def chassis() -> Mesh:
    bogies = join(box(1.5, 0.36, 2.2, "#22252d").at(0, 0, z) for z in (-4.3, 4.3))
    buffers = box(0.26, 0.2, CAR, STEEL).at(0.5, 0.3, 0).paired()
    return bogies + buffers + box(1.7, 0.25, CAR - 0.2, SLATE).at(0, 0.25, 0)


def carriage(paint: str, band: str, is_lit: bool = False) -> Mesh:
    """The lit one is under way, with its headlights on."""
    end = CAR / 2 - 0.05
    shell: list[Point] = [(-HALF, 0.5), (HALF, 0.5), (HALF, 2.15), (-HALF, 2.15)]
    roof: list[Point] = [(-HALF, 2.15), (HALF, 2.15), (0.72, ROOF), (-0.72, ROOF)]
    body = prism(shell, 2 * end, paint) + prism(roof, 2 * end, "#dde2ea")
    vents = join(patch(0.9, 1.3, STEEL).at(0, ROOF + 0.01, z) for z in (-4, 0, 4))
    windows = join(pane(1.1, 0.65, GLASS).at(x, 1.3, 0) for x in (-5, -1.4, 0, 1.4, 5))
    leaf = pane(0.6, 1.5, band).at(0.32, 0.55, -0.01) + pane(0.36, 0.65, GLASS).at(0.32, 1.3, -0.02)
    side = windows + pane(2 * end, 0.2, band).at(0, 0.85, 0) + leaf.paired().at(3.2, 0, 0).paired()
    lamp = disc(0.17, 0.06, LIGHT, 8) if is_lit else disc(0.1, 0.06, "#ff5a4a", 6)
    sign = pane(0.8, 0.14, YELLOW).glowing() if is_lit else pane(0.8, 0.14, SLATE)
    front = pane(1.46, 0.7, GLASS).at(0, 1.35, 0) + pane(2 * HALF, 0.4, band).at(0, 0.75, 0) + sign.at(0, 2.19, 0)
    front += lamp.glowing().at(0.55, 0.95, 0).paired()
    return chassis() + body + vents + on_both_sides(side, HALF + 0.01) + front.at(0, 0, -end - 0.01).around("y", 2)


def freight_wagon() -> Mesh:
    def container(paint: str, rib: str) -> Mesh:
        ribs = join(pane(0.16, 1.6, rib).at(0.6 * index, 0.15, 0) for index in range(-4, 5))
        bars = join(pane(0.06, 1.7, STONE).at(x, 0.1, -2.96) for x in (-0.5, -0.12, 0.12, 0.5))
        grooves = join(patch(1.5, 0.16, rib).at(0, 1.91, 0.6 * index) for index in range(-4, 5))
        return box(2 * HALF, 1.9, 5.9, paint) + on_both_sides(ribs, HALF + 0.01) + bars + grooves

    load = container("#f08a32", "#cf6d22").at(0, 0.5, -2.98) + container("#7a62d6", "#604bb5").at(0, 0.5, 2.98)
    return chassis() + load


def loading_ramp() -> Mesh:
    """It rises to a car's roof over 8 m."""
    wedge = prism([(-4, 0), (4, 0), (4, ROOF)], 2 * HALF, TIMBER).turned("y", -90)
    boards = join(patch(1.5, 0.72, ("#e3b070", "#d49c58")[i % 2]).at(0, 0, 0.8 * i - 3.6) for i in range(10))
    edges = join(patch(0.15, 0.8, (YELLOW, SLATE)[i % 2]).at(0.825, 0, 0.8 * i - 3.6) for i in range(10)).paired()
    stroke = polygon(WHITE, (0, 0.01, 0), (0, 0.01, 0.5), (0.5, 0.01, -0.2), (0.5, 0.01, -0.7))
    arrows = join(stroke.paired().at(0, 0, z) for z in (-2.2, 0, 2.2))
    return wedge + (boards + edges + arrows).mapped(lambda p: (p[0], p[1] + 0.01 + (p[2] + 4) * ROOF / 8, p[2]))


def low_barrier() -> Mesh:
    leg = box(0.1, 0.8, 0.1, SLATE) + box(0.16, 0.08, 0.3, SLATE)
    boards = stripes(1.8, 0.3, 0.08, 5, RED, WHITE).at(0, 0.6, 0) + box(1.6, 0.14, 0.06, WHITE).at(0, 0.25, 0)
    return leg.at(0.72, 0, 0).paired() + boards.at(0, 0, -0.08)


def high_barrier() -> Mesh:
    """A board to slide under, with arrows that say so."""
    arrow = prism([(-0.26, 0.5), (0, 0.14), (0.26, 0.5)], 0.12, WHITE)
    board = box(1.66, 0.66, 0.08, RED) + join(arrow.at(x, 0, 0) for x in (-0.42, 0.42))
    lamp = box(0.16, 0.2, 0.16, YELLOW).glowing().at(0, 2, 0)
    posts = (box(0.08, 2, 0.12, WHITE) + lamp).at(0.84, 0, 0).paired()
    return posts + stripes(1.66, 0.2, 0.1, 7, YELLOW, SLATE).at(0, 1.1, 0) + board.at(0, 1.3, 0)


def low_gantry() -> Mesh:
    """A lattice from 2 m to 4.2 m up. It is open, because the chase camera goes through it."""
    brace = prism([(0, 2.2), (0.1, 2.2), (1.1, 4.05), (1, 4.05)], 0.1, YELLOW)
    braces = join(brace.paired().at(x, 0, 0) for x in (-2.2, 0, 2.2))
    chords = stripes(6.6, 0.3, 0.4, 11, YELLOW, SLATE).at(0, 2, 0) + box(6.6, 0.16, 0.4, YELLOW).at(0, 4.04, 0)
    leg = box(0.24, 4.2, 0.4, SLATE) + box(0.3, 0.3, 0.3, "#ff5a4a").glowing().at(0, 4.2, 0)
    return braces + chords + leg.at(3.42, 0, 0).paired()


def rails() -> Mesh:
    sleepers = join(patch(1.6, 0.34, TIMBER).at(0, 0.012, index + 0.5) for index in range(BAY)).mottled(0.1)
    track = sleepers + box(0.08, 0.06, BAY, "#dfe5ee").at(0.52, 0, BAY / 2).paired()
    return join(track.at(x, 0, 0) for x in (-2, 0, 2))


def lineside_wall() -> Mesh:
    """On both sides of the line, with posters."""
    wall = box(0.4, 1.7, BAY, BRICK).at(5.2, 0, BAY / 2) + box(0.56, 0.16, BAY, STONE).at(5.2, 1.7, BAY / 2)
    pier = box(0.7, 2.1, 0.7, "#b1573e") + box(0.86, 0.16, 0.86, STONE).at(0, 2.1, 0)
    walk = box(1.4, 0.12, BAY, "#cfc7b8").at(4.3, 0, BAY / 2)
    posters = join(
        (pane(3, 1.1, WHITE) + pane(2.8, 0.9, color).at(0, 0.1, -0.01)).turned("y", 90).at(4.98, 0.4, z)
        for z, color in [(8, TEAL), (16, YELLOW)]
    )
    return (wall + walk + posters + join(pier.at(5.2, 0, z) for z in (4, 12, 20))).paired()


def signal_bridge() -> Mesh:
    """It spans the line, above the camera of a runner on a roof."""
    leg = box(0.26, 8, 0.26, IRON).at(4.4, 0, 0).paired()
    chords = join(box(9.4, 0.14, 0.24, IRON).at(0, y, 0) for y in (7.2, 7.9))
    brace = prism([(0, 7.3), (0.1, 7.3), (0.75, 7.9), (0.65, 7.9)], 0.08, IRON).paired()
    lamps = [(-2, "#5dff8a"), (0, "#ff5a4a"), (2, "#5dff8a")]
    signals = join((box(0.5, 0.9, 0.4, SLATE) + disc(0.16, 0.44, c, 8).glowing().at(0, 0.45, 0)).at(x, 7, 0) for x, c in lamps)
    return leg + chords + join(brace.at(1.5 * index - 3.75, 0, 0) for index in range(6)) + signals


def station() -> Mesh:
    """A platform with a canopy on each side of the line."""
    deck = box(4.4, 0.7, BAY, STONE).at(5.7, 0, BAY / 2) + patch(0.35, BAY, YELLOW).at(3.8, 0.71, BAY / 2)
    wall = box(0.3, 4.2, BAY, "#ffd9a0").at(8, 0, BAY / 2) + box(0.36, 0.9, BAY, TEAL).at(8, 0.7, BAY / 2)
    slope: list[Point] = [(3.9, 4.7), (8.4, 4.1), (8.4, 4.3), (3.9, 4.9)]
    canopy = join(prism(slope, 2, (RED, WHITE)[i % 2]).at(0, 0, 2 * i + 1) for i in range(BAY // 2))
    pillar = box(0.18, 3.9, 0.18, IRON).at(5.2, 0.7, 0)
    bench = box(0.5, 0.45, 2, "#d99a55").at(7.2, 0.7, 3) + box(0.1, 1, 2, "#d99a55").at(7.5, 0.7, 3)
    hands = pane(0.04, 0.28, SLATE) + pane(0.04, 0.2, SLATE).turned("z", 110)
    clock = (disc(0.44, 0.14, IRON) + disc(0.36, 0.18, WHITE).glowing() + hands.at(0, 0, -0.1)).at(4.7, 3.7, 12)
    return (deck + wall + canopy + clock + join((pillar + bench).at(0, 0, z) for z in (4, 12, 20))).paired()


def tenement(walls: str, awning: str, floors: int) -> Mesh:
    """It is 8 m square, with windows all round."""
    height = 3.0 * floors + 0.6

    def window(column: int, floor: int) -> Mesh:
        glass = pane(1.1, 1.5, "#ffe9a8" if (3 * column + 2 * floor + floors) % 5 == 0 else "#6fa3cf")
        return (pane(1.4, 1.8, WHITE) + glass.at(0, 0.15, -0.02)).at(2.4 * column, 3 * floor + 0.8, -4.02)

    front = join(window(column, floor) for column in (-1, 0, 1) for floor in range(1, floors))
    front += pane(6.6, 2, GLASS).at(0, 0.4, -4.02) + box(7, 0.4, 0.9, awning).at(0, 2.6, -4.3)
    tank = post(0.9, 2, "#a9703c", 7) + cone(1.05, 0.7, SLATE).at(0, 2, 0)
    top = box(8.5, 0.45, 8.5, STONE) + tank.at(2, 0.45, -2 + floors % 2 * 4)
    return box(8, height, 8, walls) + front.around("y", 4) + top.at(0, height, 0)


def tower_block(walls: str, height: int) -> Mesh:
    bands = join(pane(10.4, 1.5, "#5f8fc4").at(0, y, -6.03) for y in range(4, height - 2, 3))
    crown = box(7, 3, 7, walls) + lathe([(0.3, 3), (0, 10)], 4, WHITE)
    return box(12, height, 12, walls) + bands.around("y", 4) + crown.at(0, height, 0)


def models() -> dict[str, Mesh]:
    return {
        "carriage-blue": carriage(BLUE, WHITE),
        "carriage-teal": carriage(TEAL, YELLOW),
        "express": carriage(RED, SLATE, is_lit=True),
        "freight-wagon": freight_wagon(),
        "loading-ramp": loading_ramp(),
        "low-barrier": low_barrier(),
        "high-barrier": high_barrier(),
        "low-gantry": low_gantry(),
        "rails": rails(),
        "lineside-wall": lineside_wall(),
        "signal-bridge": signal_bridge(),
        "station": station(),
        "tenement-brick": tenement("#e07a5a", TEAL, 3),
        "tenement-cream": tenement("#f7d590", RED, 4),
        "tenement-mint": tenement("#9fd6c2", YELLOW, 2),
        "tower-block": tower_block("#dfe7f2", 34),
    }
