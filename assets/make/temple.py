"""The models of the `temple` preset."""

from shapes import Mesh, blob, box, cone, disc, join, lathe, mound, post, prism

STONE, DARK_STONE, MOSS, GOLD, JADE = "#d9c398", "#a8926c", "#6aa544", "#ffc23a", "#2fb59a"


def flame() -> Mesh:
    tongue = lathe([(0.1, 0), (0.26, 0.22), (0, 0.85)], 5, "#ff8a24", "#ffb22e")
    return (tongue + tongue.scaled(0.6, 0.6, 0.6).at(0.16, 0, -0.12)).glowing()


def brazier() -> Mesh:
    bowl = lathe([(0.12, 1.1), (0.42, 1.4), (0.42, 1.48)], 6, "#7a4a2c")
    return box(0.62, 1.1, 0.62, DARK_STONE, 0.72) + bowl + flame().at(0, 1.45, 0)


def column(height: float) -> Mesh:
    drums = (post(0.36, 0.78, STONE, 8).turned("y", 11 * i).at(0, 0.4 + 0.8 * i, 0) for i in range(round(height / 0.8)))
    return box(0.9, 0.4, 0.9, DARK_STONE) + join(drums).mottled(0.06)


def face(width: float) -> Mesh:
    """A carved mask, about as high as it is wide, that looks towards -Z."""
    eye = box(0.17, 0.1, 0.1, "#7dffe0").at(0.22, 0.56, 0).glowing() + box(0.32, 0.08, 0.18, DARK_STONE).at(
        0.22, 0.68, 0
    )
    features = (
        eye.paired()
        + box(0.2, 0.3, 0.24, DARK_STONE, 0.6).at(0, 0.33, 0)
        + box(0.5, 0.11, 0.1, "#4a3b2a").at(0, 0.14, 0)
    )
    return features.scaled(width, width, width)


def idol() -> Mesh:
    crown = join(box(0.22, 0.4, 0.5, GOLD, 0.5).at(x, 1.85, 0) for x in (-0.36, 0, 0.36))
    head = box(1.2, 1.45, 1.0, "#8fa596", 0.92) + face(1.15).at(0, 0.1, -0.48)
    return box(1.36, 0.4, 1.2, DARK_STONE) + head.at(0, 0.4, 0) + crown


def gate() -> Mesh:
    """It spans the causeway, above the chase camera."""
    jamb = join(box(1.25 - 0.07 * i, 0.98, 1.3, STONE).at(3.25, i, 0) for i in range(5)).mottled(0.07)
    lintel = box(8.4, 0.8, 1.6, DARK_STONE).at(0, 5, 0) + box(7.6, 0.22, 1.66, JADE).at(0, 5.3, 0)
    top = (
        box(5.6, 0.7, 1.3, STONE).at(0, 5.8, 0)
        + box(1.9, 1.9, 1.5, STONE, 0.9).at(0, 5.8, 0)
        + face(1.7).at(0, 5.9, -0.72)
    )
    vines = join(
        box(0.2, drop, 0.08, MOSS).at(x, 5.8 - drop, -0.84)
        for x, drop in [(-3.4, 2.6), (-3, 1.5), (-1.9, 1), (2.6, 1.3), (3.3, 2.1)]
    )
    return jamb.paired() + lintel + top + vines + blob(0.6, MOSS, 2, 6, 3).scaled(1.7, 0.6, 1.4).at(-3.2, 5.9, 0)


def spiked_beam() -> Mesh:
    spikes = join(cone(0.09, 0.3, "#e8e2d2", 4).turned("x", -90).at(x, 1.4, -0.2) for x in (-0.45, -0.15, 0.15, 0.45))
    beam = disc(0.3, 1.3, "#b5452f", 6).turned("y", 90).at(0, 1.38, 0) + box(1.4, 0.16, 0.2, GOLD).at(0, 1.76, 0)
    return box(0.1, 1.95, 0.2, "#6b4429").at(0.68, 0, 0).paired() + beam + spikes


def palm() -> Mesh:
    trunk = join(lathe([(0.2, 0), (0.28, 1.45)], 5, "#a07a4a").at(0.035 * i * i, 1.4 * i, 0) for i in range(5))
    inner = prism([(0, 0), (1.5, 0.55), (1.5, 0.62), (0, 0.1)], 0.8, "#3fa845").mapped(
        lambda p: (p[0], p[1], p[2] * (0.2 + p[0] / 1.5))
    )
    outer = prism([(1.5, 0.55), (3.1, -0.5), (1.5, 0.62)], 0.8, "#58bf4c").mapped(
        lambda p: (p[0], p[1], p[2] * (1.2 if p[0] < 2 else 0.1))
    )
    return trunk.mottled(0.07) + (inner + outer).around("y", 7).mottled(0.06).at(0.56, 6.9, 0)


def islet(seed: int) -> Mesh:
    return mound(3.3, 1.0, "#5da548", seed) + blob(1, "#2f8f4a", seed, 6, 3).at(1.5, 0.9, -1)


def jungle_tree() -> Mesh:
    crowns = [(2.4, 0, 8.6, 0, "#2f8f4a"), (1.7, 1.2, 7, -1, "#4bab48"), (1.6, -1.3, 6.3, 0.6, "#3c9c4c")]
    leaves = join(blob(r, color, round(y)).scaled(1, 0.62, 1).at(x, y, z) for r, x, y, z, color in crowns)
    return lathe([(0.9, 0), (0.4, 1.8), (0.28, 8)], 5, "#74533a") + leaves


def shrine() -> Mesh:
    tiers = join(
        box(5.6 - 1.05 * i, 1.4, 5.6 - 1.05 * i, (STONE, DARK_STONE)[i % 2], 0.92).at(0, 1.4 * i, 0) for i in range(4)
    )
    cell = (
        box(1.7, 1.6, 1.7, STONE)
        + box(0.6, 1.1, 1.74, "#4a3b2a").around("y", 4)
        + box(2.2, 0.4, 2.2, JADE, 0.7).at(0, 1.6, 0)
    )
    return tiers.mottled(0.04) + cell.at(0, 5.6, 0) + flame().scaled(1.5, 1.5, 1.5).at(0, 7.6, 0)


def models() -> dict[str, Mesh]:
    fallen = disc(0.34, 1.36, "#8fa596", 8).mottled(0.08) + join(
        disc(0.36, 0.14, JADE, 8).at(0, 0, z) for z in (-0.4, 0.4)
    )
    return {
        "brazier": brazier(),
        "column": column(3.2)
        + box(0.95, 0.3, 0.95, DARK_STONE).at(0, 3.6, 0)
        + blob(0.42, MOSS, 1, 6, 3).scaled(1.2, 0.5, 1.2).at(0.1, 3.95, 0),
        "column-stump": column(1.6),
        "column-fallen": fallen.turned("y", 90).at(0, 0.33, 0),
        "idol": idol(),
        "gate": gate(),
        "spiked-beam": spiked_beam(),
        "palm-islet": islet(1) + palm() + palm().scaled(0.75, 0.75, 0.75).turned("y", 160).at(-0.8, 0, 0.6),
        "jungle-islet": islet(2) + jungle_tree(),
        "shrine": shrine(),
        "lilies": join(
            post(0.5 + 0.08 * (i % 3), 0.04, "#6cc455", 7).at(0.7 + 0.35 * i, 0, 0).turned("y", 137 * i)
            for i in range(6)
        ),
    }
