"""Writes the images and the map of the town demo: python3 art/town.py"""

import base64
import math
import struct
import zlib

from pixels import CLEAR, ROOT, color, noise, shade, write_png, write_sheet

PROJECT = "crates/cli/demos/town"
WIDTH, HEIGHT = 24, 50  # in cells, of which every other row is shifted
ACROSS, DOWN, UP = 16, 8, 16  # pixels for one cell along a ground axis, and for one unit of height
TALL = 48  # the height of a tile of the trees' atlas


def on_ground(x, y):
    """The two ground coordinates of a pixel's centre, which counts from a cell's top corner."""
    return ((x + 0.5) / ACROSS + (y + 0.5) / DOWN) / 2, ((y + 0.5) / DOWN - (x + 0.5) / ACROSS) / 2


def diamond(fill):
    def paint(x, y):
        u, v = on_ground(x - ACROSS, y)
        return fill(u, v, x, y) if 0 <= u < 1 and 0 <= v < 1 else CLEAR

    return paint


def speckled(base, variant, flowers=False):
    def fill(u, v, x, y):
        spot = noise(base, variant, x // 2, y)
        if flowers and noise(variant, x, y) < 0.025:
            return color(["fff3c4", "f2a6c0"][x % 2])
        return shade(color(base), 0.93 if spot < 0.14 else 1.07 if spot > 0.9 else 1)

    return diamond(fill)


def cobbles(variant):
    def fill(u, v, x, y):
        u += int(v * 3) % 2 / 6
        is_joint = u * 3 % 1 < 0.16 or v * 3 % 1 < 0.16
        return shade(color("b8ab98"), 0.84 if is_joint else 0.95 + noise(variant, int(u * 3), int(v * 3)) * 0.12)

    return diamond(fill)


def water(frame):
    ripple = lambda x, y: y % 4 == 1 and (x + y * 5 + frame * 4) % 16 < 3
    return diamond(lambda u, v, x, y: color("8fd0ee") if ripple(x, y) else color("4a9bd4"))


def planks():
    return diamond(lambda u, v, x, y: shade(color("a87848"), 0.75 if u * 4 % 1 < 0.22 else 1 + int(u * 4) % 2 * 0.08))


def marker(rgb, alpha):
    return diamond(lambda u, v, x, y: color(rgb, 230 if min(u, v, 1 - u, 1 - v) < 0.07 else alpha))


def tree(variant):
    leaf = color(["3f8a45", "4f9a3e", "2f7550"][variant])
    puffs = [(16, 22, 11), (9, 28, 7), (23, 27, 7), (16, 13 + variant, 8)]

    def paint(x, y):
        inside = [(r - math.hypot(x - cx, y - cy), cx, cy) for cx, cy, r in puffs]
        depth, cx, cy = max(inside)
        if depth > 0:
            light = 1.15 if x - cx + y - cy < -4 else 0.78 if x - cx + y - cy > 5 or depth < 1 else 1
            return shade(leaf, light * (0.9 if noise(variant, x // 2, y // 2) < 0.2 else 1))
        if 14 <= x < 18 and 30 <= y < 42:
            return shade(color("7a5233"), 1 if x < 16 else 0.75)
        return color("102010", 60) if math.hypot((x - 17) / 11, (y - 41) / 4.5) < 1 else CLEAR

    return paint


def building(name, w, h, walls, wall_color, roof_color, is_tower=False):
    """Looks along each pixel's line of sight for the first point inside the house."""
    inset, eave = 0.14, 0.04
    pitch = 2.2 if is_tower else 0.8

    def roof(u, v):
        """The height of the roof, and whether this is a slope that runs along u."""
        across_v, across_u = min(v, h - v), min(u, w - u)
        along_u = across_v < across_u if is_tower else w >= h
        return walls + pitch * (across_v if along_u else across_u) - 0.05, along_u

    def hit(u, v, z):
        top, along_u = roof(u, v)
        if eave < u < w - eave and eave < v < h - eave and top - 0.14 < z < top:
            is_lit = v > h / 2 if along_u else u < w / 2
            return shade(color(roof_color), (1.05 if is_lit else 0.8) * (0.86 if z * 5 % 1 < 0.25 else 1) * (1 if z > top - 0.07 else 0.7))
        if not (inset < u < w - inset and inset < v < h - inset and z < top - 0.1):
            return None
        is_left = h - inset - v < w - inset - u
        along, length = (u, w) if is_left else (v, h)
        is_opening = abs(along % 1 - 0.5) < 0.17
        if is_opening and is_left and int(along) == length // 2 and z < 0.8:
            return color("6b4428")
        if is_opening and 0.4 < z % 1 < 0.8 and z < walls - 0.1:
            return color("ffe9a0") if noise(name, is_left, int(along), int(z)) < 0.4 else color("4d6b8a")
        return shade(color("8d8880" if z < 0.16 else wall_color), (1 if is_left else 0.76) * (0.85 if z > top - 0.36 else 1))

    peak = walls + pitch * min(w, h) / 2
    width, height = (w + h) * ACROSS, (w + h) * DOWN + math.ceil(peak * UP)

    def paint(x, y):
        for step in range(int(peak * 48), -1, -1):
            z = step / 48
            found = hit(*on_ground(x - h * ACROSS, y - math.ceil(peak * UP) + z * UP), z)
            if found:
                return found
        u, v = on_ground(x - h * ACROSS, y - math.ceil(peak * UP))
        return color("102010", 70) if 0 < u < w and 0 < v < h else CLEAR

    write_png(f"{PROJECT}/images/{name}.png", width, height, paint)


def walker(coat, stride):
    rows = ".hh. hhhh .ff. .ff. cccc cccc fccf .cc. " + [".ll. .ll. .ll.", ".ll. l..l l..l"][stride]
    palette = {"h": "4a3020", "f": "f0c49a", "c": coat, "l": "30344a"}
    rows = rows.split()
    return lambda x, y: CLEAR if rows[y][x] == "." else color(palette[rows[y][x]])


def write_atlas(name, painters, height):
    write_png(f"{PROJECT}/images/{name}.png", 32 * len(painters), height, lambda x, y: painters[x // 32](x % 32, y))


GRASS, ROAD, WATER, SAND, BRIDGE, BLOCKED, PATH, TREE = 1, 4, 6, 10, 11, 12, 13, 14


def axes(x, y):
    return x + (y + 1) // 2, y // 2 - x


def ground(x, y):
    u, v = axes(x, y)
    river = abs(u - 36.5 - 1.6 * math.sin(v / 3))
    is_road = u in (14, 22, 30) or v in (-7, 1, 9) or 20 <= u <= 22 and -1 <= v <= 1
    if river < 1.6:
        return BRIDGE if is_road else WATER
    return ROAD + (noise(x, y) < 0.5) if is_road else SAND if river < 2.5 else GRASS + int(noise(x, y) ** 3 * 3)


def wood(x, y):
    """Only along the far edges, where nothing can stand behind a tree."""
    is_grass = ground(x, y) < ROAD
    return TREE + int(noise("kind", x, y) * 3) if is_grass and y < 6 and noise("tree", x, y) < 1.1 - y * 0.14 else 0


def meta(x, y):
    return PATH if ground(x, y) in (ROAD, ROAD + 1, BRIDGE) and y >= 6 else BLOCKED if ground(x, y) == WATER or y < 6 else 0


def layer(number, name, id_at, attributes=""):
    cells = b"".join(struct.pack("<I", id_at(x, y)) for y in range(HEIGHT) for x in range(WIDTH))
    return f""" <layer id="{number}" name="{name}" width="{WIDTH}" height="{HEIGHT}"{attributes}>
  <data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(cells, 9)).decode()}</data>
 </layer>"""


def site(number, kind, u, v):
    """A point in the middle of the cell where a building's top corner goes."""
    return f"""  <object id="{number}" type="{kind}" x="{(u - v + 1) * ACROSS}" y="{(u + v + 1) * DOWN}"><point/></object>"""


def tileset(first, name, count, height, tiles=""):
    return f""" <tileset firstgid="{first}" name="{name}" tilewidth="32" tileheight="{height}" tilecount="{count}" columns="{count}">
  <image source="../images/{name}.png" width="{32 * count}" height="{height}"/>{tiles}
 </tileset>"""


def flags(index, *names):
    lines = "".join(f'\n    <property name="{name}" type="bool" value="true"/>' for name in names)
    return f'\n  <tile id="{index}">\n   <properties>{lines}\n   </properties>\n  </tile>'


grasses = [speckled("6fb454", 0), speckled("6fb454", 1), speckled("6fb454", 2, flowers=True)]
write_atlas("ground", [*grasses, cobbles(0), cobbles(1), *map(water, range(4)), speckled("dccb8e", 0), planks()], 16)
write_atlas("meta", [marker("e03030", 110), marker("f0d030", 110)], 16)
write_atlas("trees", [tree(variant) for variant in range(3)], TALL)
write_png(f"{PROJECT}/images/cell.png", 32, 16, marker("ffffff", 130))
write_png(f"{PROJECT}/images/pixel.png", 1, 1, lambda x, y: color("ffffff"))
building("hut", 1, 1, 1.05, "d9b98a", "b9a04c")
building("house", 2, 2, 1.3, "f0e6d2", "c0563c")
building("barn", 2, 3, 1.2, "b5483c", "6f6a70")
building("barn_turned", 3, 2, 1.2, "b5483c", "6f6a70")
building("hall", 4, 2, 2.15, "e6d3a8", "4a6f9a")
building("hall_turned", 2, 4, 2.15, "e6d3a8", "4a6f9a")
building("tower", 1, 1, 3.2, "b9b6b0", "3f8a7a", is_tower=True)
write_sheet(f"{PROJECT}/images/walkers.png", [[walker(coat, 0), walker(coat, 1)] for coat in ["d04a3a", "3a6ad0", "f0e0b0"]], 4, 11)

ripples = "".join(f'\n    <frame tileid="{WATER - 1 + frame}" duration="300"/>' for frame in range(4))
sites = [("hall", 16, -1), ("tower", 23, 0), ("house", 23, 2), ("house", 26, -1), ("barn", 20, 3), ("hut", 15, 2), ("hut", 17, 2),
         ("house", 19, -6), ("barn", 28, 5), ("hut", 23, -5), ("hall", 24, -9), ("house", 15, 7), ("hut", 31, 2)]
(ROOT / PROJECT / "maps").mkdir(exist_ok=True)
(ROOT / PROJECT / "maps/town.tmx").write_text("\n".join([
    '<?xml version="1.0" encoding="UTF-8"?>',
    f'<map version="1.8" orientation="staggered" renderorder="right-down" width="{WIDTH}" height="{HEIGHT}" tilewidth="32" tileheight="16"'
    f' infinite="0" staggeraxis="y" staggerindex="odd" nextlayerid="5" nextobjectid="{len(sites) + 1}">',
    tileset(GRASS, "ground", 11, 16, f'\n  <tile id="{WATER - 1}">\n   <animation>{ripples}\n   </animation>\n  </tile>'),
    tileset(BLOCKED, "meta", 2, 16, flags(0, "Collidable") + flags(1, "Collidable", "Road")),
    tileset(TREE, "trees", 3, TALL),
    layer(1, "ground", ground),
    layer(2, "trees", wood),
    layer(3, "meta", meta, ' visible="0"'),
    ' <objectgroup id="4" name="buildings">',
    *(site(number + 1, *rest) for number, rest in enumerate(sites)),
    " </objectgroup>",
    "</map>\n",
]))
