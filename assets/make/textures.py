"""Textures that tile. Each is a function from a place in the unit square to a colour."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Sequence
from functools import cache

from shapes import Vec, rgb


def png(size: int, pixel: Callable[[float, float], Sequence[float]]) -> bytes:
    """A square image with three or four channels, each from 0 to 1."""
    centres = [(index + 0.5) / size for index in range(size)]
    rows = (bytes(round(255 * min(max(c, 0), 1)) for x in centres for c in pixel(x, y)) for y in centres)

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", size, size, 8, {3: 2, 4: 6}[len(pixel(0, 0))], 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


@cache
def chance(*cell: int) -> float:
    """From -1 to 1, and always the same for one cell."""
    return 2 * random.Random(str(cell)).random() - 1


def grain(x: float, y: float, across: int, down: int) -> float:
    return chance(int(x * across), int(y * down), across)


def shade(color: str, change: float) -> Vec:
    red, green, blue = (channel * (1 + change) for channel in rgb(color))
    return (red, green, blue)


def bond(x: float, y: float, columns: int, rows: int) -> tuple[float, float]:
    """For bricks in staggered rows: the brick's own chance, and how far the nearest joint is."""
    row = int(y * rows)
    along = x * columns + 0.5 * (row % 2)
    joint = min((0.5 - abs(along % 1 - 0.5)) / columns, (0.5 - abs(y * rows % 1 - 0.5)) / rows)
    return chance(int(along) % columns, row), joint


def road(x: float, y: float) -> Vec:
    """It is 5 m wide, with three lanes of 1.5 m."""
    aside = abs(x - 0.5) * 5
    if abs(aside - 0.75) < 0.05 and 0.25 < y < 0.75:
        return rgb("#f4f1e6")
    if abs(aside - 2.3) < 0.05:
        return rgb("#ffd45e")
    return shade("#646c7e", 0.025 * round(grain(x, y, 64, 64)))


def kerb(x: float, y: float) -> Vec:
    return shade("#ddd8cc", -0.2 if y * 4 % 1 < 0.06 else 0.03 * chance(int(y * 4)))


def planks(x: float, y: float) -> Vec:
    return shade("#cf9a5e", -0.42 if y * 8 % 1 < 0.11 else 0.09 * chance(int(y * 8), 1) + 0.025 * grain(x, y, 4, 64))


def paving(x: float, y: float) -> Vec:
    own, joint = bond(y, x, 2, 3)
    if joint < 0.008:
        return rgb("#6f8a47" if grain(x, y, 8, 8) > 0 else "#8a7654")
    return shade("#dcc79c", 0.08 * own + 0.015 * round(grain(x, y, 32, 32)) - (0.07 if joint < 0.02 else 0))


def masonry(x: float, y: float) -> Vec:
    own, joint = bond(x, y, 3, 6)
    return rgb("#77694d") if joint < 0.009 else shade("#93a56a" if own > 0.75 else "#bba77e", 0.09 * own)


def hull(x: float, y: float) -> Vec:
    """Wall panels, with a strip of light on each second row."""
    own, joint = bond(y, x, 1, 4)
    if abs(x * 2 % 1 - 0.25) < 0.022 and abs(y - 0.5) < 0.3:
        return rgb("#6fe9ff")
    glow = max(0.0, 1 - math.hypot((x * 2 % 1 - 0.25) * 5, max(abs(y - 0.5) - 0.28, 0) * 10))
    return (
        rgb("#12132e")
        if joint < 0.008
        else shade("#2e3470", 0.16 * own + 0.7 * glow * glow + (0.25 if joint < 0.016 else 0))
    )


def deck(x: float, y: float) -> Vec:
    """It is 5 m wide, with three lanes of 1.5 m."""
    aside = abs(x - 0.5) * 5
    if abs(aside - 0.75) < 0.03:
        return rgb("#58b6f0")
    arrow = (y - abs(aside - (1.5 if aside > 0.75 else 0)) * 0.2) % 1
    return (
        rgb("#151734")
        if y < 0.012
        else shade("#232752", 0.45 if 0.4 < arrow < 0.46 and abs(aside - 0.75) > 0.35 else 0)
    )


def parquet(x: float, y: float) -> Vec:
    own, joint = bond(y, x, 2, 8)
    return shade("#c08a52", -0.3 if joint < 0.005 else 0.1 * own + 0.02 * grain(x, y, 64, 4))


def chequer(x: float, y: float) -> Vec:
    return shade("#efe7d6" if (x < 0.5) == (y < 0.5) else "#5f7585", 0)


def wallpaper(x: float, y: float) -> Vec:
    """It is pale, for a part's colour to tint."""
    diamond = abs(x * 2 % 1 - 0.5) * 1.6 + abs(y * 2 % 1 - 0.5)
    return shade("#ffffff", 0 if diamond < 0.2 else -0.06 if abs(x * 2 % 1 - 0.5) > 0.42 else -0.14)


def carpet(x: float, y: float) -> Vec:
    aside = abs(x - 0.5)
    diamond = aside * 1.4 + abs(y - 0.5)
    return rgb(
        "#e2b354"
        if 0.42 < aside < 0.455 or 0.27 < diamond < 0.3 or diamond < 0.07
        else "#8f2a35"
        if diamond < 0.3
        else "#b23640"
    )


def painting(x: float, y: float) -> Vec:
    for base, swell, phase, color in [
        (0.78, 0.05, 1.0, "#3f7f4a"),
        (0.62, 0.08, 4.0, "#6aa55a"),
        (0.5, 0.1, 2.2, "#7d8fb5"),
    ]:
        if y > base + swell * math.sin(x * math.tau + phase):
            return rgb(color)
    return rgb("#fff3c4") if math.hypot(x - 0.7, y - 0.25) < 0.1 else shade("#f5b877", y * 0.3)


def clouds(x: float, y: float, cells: Sequence[int]) -> float:
    """Smooth noise that tiles, summed over grids of so many cells a side."""

    def octave(count: int) -> float:
        (column, across), (row, down) = divmod(x * count, 1), divmod(y * count, 1)
        shares = [(1 - across, across), (1 - down, down)]
        corners = ((right, below) for right in (0, 1) for below in (0, 1))
        return sum(
            chance((int(column) + right) % count, (int(row) + below) % count, count)
            * shares[0][right]
            * shares[1][below]
            for right, below in corners
        )

    return sum(octave(count) for count in cells) / len(cells)


def grass(x: float, y: float) -> Vec:
    return shade("#74b04a", 0.02 * round(9 * clouds(x, y, (4, 16, 64)) + 2 * grain(x, y, 128, 64)))


def heather(x: float, y: float) -> Vec:
    return shade("#8a6f94" if clouds(x, y, (16, 32, 64)) > 0.15 else "#6c8646", 0.04 * round(3 * grain(x, y, 64, 64)))


def sand(x: float, y: float) -> Vec:
    ripple = math.sin((y * 10 + 0.9 * clouds(x, y, (3, 6))) * math.tau)
    return shade("#e6d29c", 0.02 * round(1.5 * ripple + 1.5 * grain(x, y, 128, 128)))


def crag(x: float, y: float) -> Vec:
    bed = (y * 6 + 0.8 * clouds(x, y, (3, 9))) % 6
    return shade("#918a80", -0.25 if bed % 1 < 0.1 else 0.09 * chance(int(bed), 2) + 0.14 * clouds(x, y, (16, 64)))


def textures() -> dict[str, bytes]:
    fine = (road, paving, hull, deck, parquet, carpet)
    coarse = (kerb, planks, masonry, chequer, wallpaper, painting, grass, heather, sand, crag)
    return {pixel.__name__: png(256 if pixel in fine else 128, pixel) for pixel in fine + coarse}
