"""Makes the presets' models, textures and sprites, and the icon: `python3 assets/make/main.py`.

It needs only Python 3.10, and gives the same files every time.
"""

from pathlib import Path

import countryside
import dungeon
import icon
import indoors
import lake
import outpost
import railway
import seaside
import skylands
import sprites
import temple
import textures
import town

ASSETS = Path(__file__).resolve().parent.parent


def write(path: str, content: bytes) -> None:
    (ASSETS / path).parent.mkdir(exist_ok=True)
    (ASSETS / path).write_bytes(content)


def main() -> None:
    for theme in (countryside, temple, seaside, indoors, town, dungeon, outpost, railway, skylands, lake):
        for name, mesh in theme.models().items():
            write(f"models/{name}.glb", mesh.glb())
    for name, png in textures.textures().items():
        write(f"textures/{name}.png", png)
    for name, png in sprites.sprites().items():
        write(f"sprites/{name}.png", png)
    write("icon.png", icon.icon())


if __name__ == "__main__":
    main()
