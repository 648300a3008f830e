"""Flat-shaded meshes with a colour for each face. Y is up, and the runner comes from -Z."""

from __future__ import annotations

import json
import math
import random
import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

Vec = tuple[float, float, float]
Point = tuple[float, float]


def rgb(color: str) -> Vec:
    return (int(color[1:3], 16) / 255, int(color[3:5], 16) / 255, int(color[5:7], 16) / 255)


def linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else math.pow((channel + 0.055) / 1.055, 2.4)


@dataclass(frozen=True)
class Face:
    """A convex polygon, anticlockwise from the front."""

    corners: tuple[Vec, ...]
    color: Vec
    glows: bool = False

    def normal(self) -> Vec:
        x = y = z = 0.0
        for a, b in zip(self.corners, self.corners[1:] + self.corners[:1]):
            x += (a[1] - b[1]) * (a[2] + b[2])
            y += (a[2] - b[2]) * (a[0] + b[0])
            z += (a[0] - b[0]) * (a[1] + b[1])
        length = math.hypot(x, y, z)
        return (x / length, y / length, z / length)


@dataclass(frozen=True)
class Mesh:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.faces + other.faces)

    def mapped(self, move: Callable[[Vec], Vec]) -> Mesh:
        return Mesh(tuple(replace(face, corners=tuple(map(move, face.corners))) for face in self.faces))

    def at(self, x: float, y: float, z: float) -> Mesh:
        return self.mapped(lambda p: (p[0] + x, p[1] + y, p[2] + z))

    def scaled(self, x: float, y: float, z: float) -> Mesh:
        return self.mapped(lambda p: (p[0] * x, p[1] * y, p[2] * z))

    def turned(self, axis: str, degrees: float) -> Mesh:
        """Anticlockwise about the axis "x", "y" or "z"."""
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

        def turn(p: Vec) -> Vec:
            q = list(p)
            q[first], q[second] = p[first] * cos - p[second] * sin, p[first] * sin + p[second] * cos
            return (q[0], q[1], q[2])

        return self.mapped(turn)

    def around(self, axis: str, copies: int) -> Mesh:
        return join(self.turned(axis, 360 * index / copies) for index in range(copies))

    def paired(self) -> Mesh:
        """With its mirror image on the other side of X = 0."""
        mirrored = self.scaled(-1, 1, 1).faces
        return self + Mesh(tuple(replace(face, corners=face.corners[::-1]) for face in mirrored))

    def glowing(self) -> Mesh:
        return Mesh(tuple(replace(face, glows=True) for face in self.faces))

    def mottled(self, amount: float) -> Mesh:
        """Each face a little lighter or darker."""
        chance = random.Random(len(self.faces))

        def shade(face: Face) -> Face:
            factor = 1 + amount * (2 * chance.random() - 1)
            red, green, blue = (min(channel * factor, 1.0) for channel in face.color)
            return replace(face, color=(red, green, blue))

        return Mesh(tuple(map(shade, self.faces)))

    def roughened(self, metres: float, seed: int) -> Mesh:
        """Corners that faces share move together."""

        def move(p: Vec) -> Vec:
            chance = random.Random(f"{seed} {[round(value * 1000) for value in p]}")
            x, y, z = (value + metres * (2 * chance.random() - 1) for value in p)
            return (x, y, z)

        fans = ((face, index) for face in self.faces for index in range(2, len(face.corners)))
        triangles = (replace(face, corners=(face.corners[0], *face.corners[i - 1 : i + 1])) for face, i in fans)
        return Mesh(tuple(triangles)).mapped(move)

    def glb(self) -> bytes:
        """Binary glTF, with one primitive for the lit faces and one for those that glow."""
        buffer = bytearray()
        views: list[dict[str, int]] = []
        accessors: list[dict[str, object]] = []

        def accessor(code: str, kind: str, rows: Sequence[Sequence[float]], **more: object) -> int:
            data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
            views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": len(data)})
            buffer.extend(data + bytes(-len(data) % 4))
            component = {"f": 5126, "H": 5123}[code]
            accessors.append(
                dict(bufferView=len(views) - 1, componentType=component, type=kind, count=len(rows), **more)
            )
            return len(accessors) - 1

        def single(value: float) -> float:
            return float(struct.unpack("<f", struct.pack("<f", round(value, 4) + 0.0))[0])

        primitives: list[dict[str, object]] = []
        materials: list[dict[str, object]] = []
        for glows in sorted({face.glows for face in self.faces}):
            faces = [face for face in self.faces if face.glows == glows]
            points = [[single(value) for value in corner] for face in faces for corner in face.corners]
            normals = [[single(value) for value in face.normal()] for face in faces for _ in face.corners]
            colors = [[round(linear(c) * 65535) for c in (*face.color, 1)] for face in faces for _ in face.corners]
            indices: list[tuple[int]] = []
            first = 0
            for face in faces:
                indices += [(first + index,) for last in range(2, len(face.corners)) for index in (0, last - 1, last)]
                first += len(face.corners)
            low, high = [min(axis) for axis in zip(*points)], [max(axis) for axis in zip(*points)]
            attributes = {
                "POSITION": accessor("f", "VEC3", points, min=low, max=high),
                "NORMAL": accessor("f", "VEC3", normals),
                "COLOR_0": accessor("H", "VEC4", colors, normalized=True),
            }
            primitives.append(
                dict(attributes=attributes, indices=accessor("H", "SCALAR", indices), material=len(materials))
            )
            materials.append({"name": "Glow" if glows else "Paint", "pbrMetallicRoughness": {"metallicFactor": 0}})
            if glows:
                materials[-1]["extensions"] = {"KHR_materials_unlit": {}}
        document: dict[str, object] = {
            "asset": {"version": "2.0", "generator": "Chunkwright"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": primitives}],
            "materials": materials,
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{"byteLength": len(buffer)}],
        }
        if any(face.glows for face in self.faces):
            document["extensionsUsed"] = ["KHR_materials_unlit"]
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer), b"BIN\0") + buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def join(meshes: Iterable[Mesh]) -> Mesh:
    return sum(meshes, Mesh())


def polygon(color: str, *corners: Vec) -> Mesh:
    return Mesh((Face(corners, rgb(color)),))


def prism(outline: Sequence[Point], depth: float, color: str) -> Mesh:
    """A convex outline in X and Y, anticlockwise, drawn out along Z to both sides."""
    near, far = [[(x, y, z) for x, y in outline] for z in (-depth / 2, depth / 2)]
    sides = (polygon(color, near[i - 1], near[i], far[i], far[i - 1]) for i in range(len(outline)))
    return polygon(color, *far) + polygon(color, *near[::-1]) + join(sides)


def box(width: float, height: float, depth: float, color: str, taper: float = 1) -> Mesh:
    """It stands on the origin. Its top is `taper` times as wide and deep as its bottom."""
    plain = prism([(-width / 2, 0), (width / 2, 0), (width / 2, height), (-width / 2, height)], depth, color)
    return plain.mapped(lambda p: (p[0] * taper, p[1], p[2] * taper) if p[1] > 0 else p)


def lathe(rings: Sequence[Point], sides: int, *colors: str) -> Mesh:
    """Rings of (radius, height), from the bottom up, turned about Y. Colours alternate around it."""

    def corner(ring: Point, side: int) -> Vec:
        angle = math.tau * (side % sides + 0.5) / sides
        return (ring[0] * math.sin(angle), ring[1], ring[0] * math.cos(angle))

    faces = Mesh()
    for low, high in zip(rings, rings[1:]):
        for side in range(sides):
            corners = (corner(low, side), corner(low, side + 1), corner(high, side + 1), corner(high, side))
            faces += polygon(colors[side % len(colors)], *dict.fromkeys(corners))
    if rings[0][0] > 0:
        faces += polygon(colors[0], *(corner(rings[0], -side) for side in range(sides)))
    if rings[-1][0] > 0:
        faces += polygon(colors[0], *(corner(rings[-1], side) for side in range(sides)))
    return faces


def post(radius: float, height: float, color: str, sides: int = 6) -> Mesh:
    return lathe([(radius, 0), (radius, height)], sides, color)


def cone(radius: float, height: float, color: str, sides: int = 7) -> Mesh:
    return lathe([(radius, 0), (0, height)], sides, color)


def disc(radius: float, thickness: float, color: str, sides: int = 10) -> Mesh:
    """It is centred on the origin, and faces along Z."""
    return post(radius, thickness, color, sides).at(0, -thickness / 2, 0).turned("x", 90)


def blob(radius: float, color: str, seed: int, sides: int = 7, rings: int = 4) -> Mesh:
    """A lumpy ball around the origin."""
    angles = [math.pi * index / rings for index in range(rings + 1)]
    ball = lathe([(round(radius * math.sin(a), 6), -radius * math.cos(a)) for a in angles], sides, color)
    return ball.roughened(radius * 0.11, seed).mottled(0.05)


def mound(radius: float, height: float, color: str, seed: int) -> Mesh:
    rings = [(radius, -0.1 * height), (radius * 0.72, height * 0.5), (radius * 0.38, height * 0.88), (0, height)]
    return lathe(rings, 9, color).roughened(height * 0.09, seed).mottled(0.04)


def stripes(width: float, height: float, depth: float, count: int, *colors: str) -> Mesh:
    """A board of blocks side by side, whose colours alternate."""
    step = width / count
    blocks = (
        box(step, height, depth, colors[i % len(colors)]).at((i + 0.5) * step - width / 2, 0, 0) for i in range(count)
    )
    return join(blocks)
