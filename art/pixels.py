"""A tiny pixel-art kit for the scripts beside it. It needs only the standard library."""

import base64
import json
import struct
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TILE = 16
CLEAR = (0, 0, 0, 0)
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


def color(code, alpha=255):
    return (*bytes.fromhex(code), alpha)


def shade(base, factor):
    return (*(min(255, round(channel * factor)) for channel in base[:3]), base[3])


def noise(*keys):
    """A number in [0, 1) that depends on the keys alone."""
    bits = zlib.crc32(repr(keys).encode()) * 0x9E3779B1 & 0xFFFFFFFF
    return ((bits ^ bits >> 15) * 0x85EBCA6B & 0xFFFFFFFF) / 2**32


def sketch(text, **palette):
    """A painter from rows of letters, standing on the bottom edge. A dot is transparent."""
    rows = text.split()
    left, top = (TILE - len(rows[0])) // 2, TILE - len(rows)

    def paint(x, y):
        inside = y >= top and 0 <= x - left < len(rows[0])
        letter = rows[y - top][x - left] if inside else "."
        return CLEAR if letter == "." else color(palette[letter])

    return paint


def over(under, top):
    return lambda x, y: top(x, y) if top(x, y)[3] else under(x, y)


def depth(mask, x, y, radius=4):
    """How far a pixel is from the sides that `mask` leaves open, with rounded corners."""
    far = TILE * 2
    across = min(far if mask & LEFT else x, far if mask & RIGHT else TILE - 1 - x)
    down = min(far if mask & UP else y, far if mask & DOWN else TILE - 1 - y)
    if across < radius and down < radius:
        return radius - ((radius - across) ** 2 + (radius - down) ** 2) ** 0.5 + 0.4
    return min(across, down)


def write_png(path, width, height, paint):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + b"".join(bytes(paint(x, y)) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(b"".join(rows), 9))
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    (ROOT / path).write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b""))


def write_sheet(path, rows, width=TILE, height=TILE):
    """A sprite sheet, from rows of painters."""
    write_png(path, width * len(rows[0]), height * len(rows), lambda x, y: rows[y // height][x // width](x % width, y % height))


class Atlas:
    """Tiles in the order they are added, and the terrains among them."""

    COLUMNS = 16

    def __init__(self, image):
        self.image, self.tiles, self.terrains, self.ids = image, [], [], {None: 0}

    def add(self, paint):
        self.tiles.append(paint)
        return len(self.tiles)

    def terrain(self, name, painter, connect="any", variants=1):
        """`painter(mask, variant)` gives each tile. Only the fully joined one has variants."""
        count = lambda mask: variants if mask == 15 else 1
        return self.named(name, [[self.add(painter(mask, n)) for n in range(count(mask))] for mask in range(16)], connect)

    def prop(self, name, *painters):
        """A terrain that looks the same whatever it joins, so that scripts can use its name."""
        return self.named(name, [[self.add(paint) for paint in painters]] * 16, "any")

    def named(self, name, frames, connect):
        self.terrains.append({"name": name, "connect": connect, "frames": frames})
        self.ids[name] = frames[15][0]
        return frames[15][0]

    def id_of(self, terrain):
        """A tile of the terrain with this name, or 0 for None. Loading the map frames it."""
        return self.ids[terrain]

    def write_image(self, project):
        """Returns the number of rows."""
        rows = -(-len(self.tiles) // self.COLUMNS)

        def paint(x, y):
            index = y // TILE * self.COLUMNS + x // TILE
            return self.tiles[index](x % TILE, y % TILE) if index < len(self.tiles) else CLEAR

        write_png(f"{project}/images/{self.image}", self.COLUMNS * TILE, rows * TILE, paint)
        return rows

    def write_tmx(self, project, map_name, width, height, layers):
        """Writes the image and a Tiled map, whose cells are compressed. `layers` gives each name its `id_at(x, y)`, the lowest first."""
        rows = self.write_image(project)

        def layer(number, name, id_at):
            ids = struct.pack(f"<{width * height}I", *(id_at(x, y) for y in range(height) for x in range(width)))
            data = f'<data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(ids, 9)).decode()}</data>'
            return f' <layer id="{number}" name="{name}" width="{width}" height="{height}">\n  {data}\n </layer>\n'

        terrains = ",\n".join(json.dumps(terrain) for terrain in self.terrains)
        tile_size = f'tilewidth="{TILE}" tileheight="{TILE}"'
        (ROOT / project / "maps" / f"{map_name}.tmx").write_text(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" {tile_size}'
            f' infinite="0" nextlayerid="{len(layers) + 1}" nextobjectid="1">\n'
            f' <properties>\n  <property name="tilewright.autotile">{{"frame_on_load": true, "terrains": [\n{terrains}\n]}}</property>\n </properties>\n'
            f' <tileset firstgid="1" name="{Path(self.image).stem}" {tile_size} tilecount="{self.COLUMNS * rows}" columns="{self.COLUMNS}">\n'
            f'  <image source="../images/{self.image}" width="{self.COLUMNS * TILE}" height="{rows * TILE}"/>\n </tileset>\n'
            + "".join(layer(number, *each) for number, each in enumerate(layers.items(), 1))
            + "</map>\n"
        )

    def write(self, project, map_name, width, height, layers):
        """Writes the image and a native map. `layers` gives each name a sorting order and `id_at(x, y)`."""
        rows = self.write_image(project)

        def layer(name, order, id_at):
            lines = (",".join(str(id_at(x, y)) for x in range(width)) for y in range(height))
            return f'    "{name}": {{"sorting_order": {order}, "cells": [\n' + ",\n".join(lines) + "\n    ]}"

        atlas = {"image": self.image, "columns": self.COLUMNS, "rows": rows, "tile_width_px": TILE, "tile_height_px": TILE}
        terrains = ",\n".join("    " + json.dumps(terrain) for terrain in self.terrains)
        cells = ",\n".join(layer(name, *rest) for name, rest in layers.items())
        (ROOT / project / "maps").mkdir(exist_ok=True)
        (ROOT / project / "maps" / f"{map_name}.tilemap.json").write_text(
            f'{{\n  "version": 1, "width": {width}, "height": {height}, "cell_size": 1.0,\n'
            f'  "atlas": {json.dumps(atlas)},\n'
            f'  "autotile": {{"frame_on_load": true, "terrains": [\n{terrains}\n  ]}},\n'
            f'  "layers": {{\n{cells}\n  }}\n}}\n'
        )
