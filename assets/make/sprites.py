"""The creatures of the islands in the sky, as pictures that are made of outlined ellipses."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shapes import rgb
from textures import png

INK = "#2b2440"
WHITE = "#ffffff"
LINE = 0.022


class Blob(NamedTuple):
    """An ellipse in the unit square, with Y pointing down. It is turned by so many degrees, clockwise."""

    x: float
    y: float
    across: float
    down: float
    color: str
    turn: float = 0
    has_line: bool = True

    def covers(self, x: float, y: float, margin: float = 0) -> bool:
        sin, cos = math.sin(math.radians(self.turn)), math.cos(math.radians(self.turn))
        right, down = x - self.x, y - self.y
        own = (right * cos + down * sin) / (self.across + margin), (down * cos - right * sin) / (self.down + margin)
        return math.hypot(*own) < 1


def patch(x: float, y: float, across: float, down: float, color: str, turn: float = 0) -> Blob:
    return Blob(x, y, across, down, color, turn, has_line=False)


def eye(x: float, y: float, size: float, looks: float) -> list[Blob]:
    return [Blob(x, y, size, size, WHITE), patch(x + looks * size * 0.35, y, size * 0.5, size * 0.6, INK)]


def picture(blobs: Sequence[Blob]) -> bytes:
    """Later blobs lie over earlier ones."""

    def pixel(x: float, y: float) -> tuple[float, ...]:
        for blob in reversed(blobs):
            if blob.covers(x, y):
                return (*rgb(blob.color), 1)
            if blob.has_line and blob.covers(x, y, LINE):
                return (*rgb(INK), 1)
        return (0, 0, 0, 0)

    return png(128, pixel)


def rabbit() -> list[Blob]:
    fur, pink = "#fff4e4", "#ff9db4"
    ears = [Blob(0.53, 0.2, 0.045, 0.16, "#ead9c4", -8), Blob(0.42, 0.22, 0.05, 0.17, fur, -28)]
    legs = [Blob(0.58, 0.93, 0.11, 0.04, "#ead9c4"), Blob(0.4, 0.9, 0.13, 0.05, fur, 25)]
    body = [Blob(0.28, 0.74, 0.065, 0.065, WHITE), legs[0], Blob(0.48, 0.72, 0.17, 0.19, "#ff6b4a", 12), legs[1]]
    head = [Blob(0.56, 0.45, 0.18, 0.145, fur), patch(0.73, 0.46, 0.028, 0.022, pink), *eye(0.62, 0.42, 0.035, 1)]
    return [*ears, patch(0.42, 0.22, 0.02, 0.11, pink, -28), *body, *head, Blob(0.6, 0.7, 0.08, 0.035, fur, -15)]


def snail() -> list[Blob]:
    skin = "#ffe08a"
    shell = [Blob(0.62, 0.61, 0.29, 0.29, "#e8743b"), Blob(0.64, 0.63, 0.18, 0.18, "#ffa85c")]
    body = [Blob(0.52, 0.89, 0.44, 0.08, skin), Blob(0.19, 0.7, 0.11, 0.23, skin, -10)]
    return [*body, *shell, Blob(0.66, 0.65, 0.07, 0.07, "#e8743b"), *eye(0.15, 0.44, 0.065, -1)]


def crow() -> list[Blob]:
    dark, light = "#3a3f6b", "#59609c"
    body = [Blob(0.83, 0.58, 0.14, 0.05, dark, -15), Blob(0.53, 0.6, 0.27, 0.15, dark)]
    head = [Blob(0.13, 0.55, 0.1, 0.035, "#ffb62e"), Blob(0.29, 0.52, 0.125, 0.12, dark), *eye(0.26, 0.49, 0.035, -1)]
    return [*body, *head, Blob(0.62, 0.42, 0.085, 0.21, light, 32)]


def wasp() -> list[Blob]:
    gold = "#ffd23a"
    wings = [Blob(0.66, 0.27, 0.085, 0.18, "#cfeeff", 35), Blob(0.5, 0.24, 0.09, 0.19, "#e9f8ff", 5)]
    body = [Blob(0.88, 0.66, 0.08, 0.015, INK, 15), Blob(0.56, 0.6, 0.28, 0.21, gold, 8)]
    stripes = [patch(0.54, 0.6, 0.04, 0.21, INK, 8), patch(0.69, 0.62, 0.035, 0.18, INK, 8)]
    return [*wings, *body, *stripes, Blob(0.24, 0.55, 0.17, 0.17, gold), *eye(0.19, 0.52, 0.055, -1)]


def sprites() -> dict[str, bytes]:
    return {creature.__name__: picture(creature()) for creature in (rabbit, snail, crow, wasp)}
