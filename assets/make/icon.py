"""The program's icon: three chunks of track, of which the last is still falling into place."""

import math

from shapes import Point, Vec, rgb
from textures import png, shade

SIZE = 256
Polygon = tuple[list[Point], Vec]


def slab(along: float, lift: float, color: str) -> list[Polygon]:
    def seen(across: float, ahead: float, down: float = 0) -> Point:
        ahead += along
        return (0.5 + 0.165 * ahead + 0.15 * across, 0.52 - 0.1 * ahead + 0.09 * across - lift + down)

    def top(half_width: float, half_length: float) -> list[Point]:
        return [seen(x * half_width, z * half_length) for x, z in [(-1, -1), (-1, 1), (1, 1), (1, -1)]]

    return [
        (top(0.11, 0.27), rgb("#ffffff")),
        (top(1, 0.47), rgb(color)),
        ([seen(-1, -0.47), seen(1, -0.47), seen(1, -0.47, 0.085), seen(-1, -0.47, 0.085)], shade(color, -0.22)),
        ([seen(1, -0.47), seen(1, 0.47), seen(1, 0.47, 0.085), seen(1, -0.47, 0.085)], shade(color, -0.4)),
    ]


def contains(corners: list[Point], x: float, y: float) -> bool:
    edges = zip(corners, corners[1:] + corners[:1])
    return all((b[0] - a[0]) * (y - a[1]) >= (b[1] - a[1]) * (x - a[0]) for a, b in edges)


def icon() -> bytes:
    nearest_first = slab(-1, 0, "#5b9cf0") + slab(0, 0, "#5b9cf0") + slab(1, 0.11, "#ffc233")

    def sample(x: float, y: float) -> Vec:
        return next(
            (color for corners, color in nearest_first if contains(corners, x, y)), shade("#1f2740", 0.35 - 0.6 * y)
        )

    def pixel(x: float, y: float) -> list[float]:
        samples = [sample(x + dx / 8 / SIZE, y + dy / 8 / SIZE) for dx, dy in [(1, 3), (3, -1), (-1, -3), (-3, 1)]]
        outside = math.hypot(max(abs(x - 0.5) - 0.28, 0), max(abs(y - 0.5) - 0.28, 0)) - 0.2
        return [sum(channel) / 4 for channel in zip(*samples)] + [0.5 - outside * SIZE]

    return png(SIZE, pixel)
