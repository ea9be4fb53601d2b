"""Writes the images and the map of the colony demo: python3 art/colony.py"""

import math
from itertools import product

from outdoors import GRASS, crate, flowers, foliage, mound, patch, slate, turf
from pixels import CLEAR, DOWN, TILE, Atlas, color, depth, noise, over, shade, sketch, write_png, write_sheet

PROJECT = "crates/cli/demos/colony"
WIDTH, HEIGHT = 80, 45


def planks(variant):
    return lambda x, y: shade(color("e2d2b4"), 0.82 if y % 4 == 3 or (x + 5 * (y // 4) + 3 * variant) % 16 == 0 else 0.95 + 0.06 * noise(variant, y // 4))


def soil(mask, variant):
    def paint(x, y):
        if depth(mask, x, y, 3) < 1:
            return turf(GRASS, variant)(x, y)
        return shade(color("7a5434"), [1.1, 1, 0.82, 0.92][y % 4] + 0.08 * noise("soil", variant, x, y))

    return paint


def water(mask, variant):
    def paint(x, y):
        inside = depth(mask, x, y, 8)
        if inside < 3.5:
            return turf(GRASS, variant)(x, y) if inside < 1 else color("d8c88e" if inside < 2.5 else "9ad4ea")
        return shade(color("4a96d2"), 1.18 if noise("wave", variant, x // 4, y) < 0.05 else 1)

    return paint


def wall(mask, variant):
    def paint(x, y):
        if not mask & DOWN and y >= 10:
            return shade(color("8a7f78"), 0.6 if y in (12, 15) or (x + 4 * (y > 12)) % 8 == 0 else 1)
        inside = min(depth(mask, x, y, 1), 9 - y if not mask & DOWN else TILE)
        return color("3e3842") if inside < 1 else shade(color("c4bcb0"), 1.12 if inside < 2 else 0.96 + 0.06 * noise("wall", x // 2, y // 2))

    return paint


def door(x, y):
    if min(x, y, 15 - x, 15 - y) < 2:
        return color("3e2a1c") if min(x, y, 15 - x, 15 - y) else CLEAR
    return color("ffd84d") if (x, y) in ((11, 8), (11, 7)) else shade(color("b06c34"), 0.75 if x % 4 == 1 else 1)


def crop(stage):
    def paint(x, y):
        across, up = x % 5 - 2, 6 - y % 8
        if x == 15 or not 0 <= up <= 1 + 1.5 * stage:
            return CLEAR
        is_ear = stage >= 2 and up >= 3
        if across == 0 or abs(across) == 1 and (is_ear or up == 1 + stage):
            return shade(color(["8fd45a", "62b844", "a8c648", "f0c64a"][stage]), 1.12 if is_ear and (up + across) % 2 else 0.9)
        return CLEAR

    return paint


BED = "kkkkkkkkkkkk kffffffffffk kfwwwwwwwwfk kfwwwwwwwwfk kfssssssssfk " + "kfbbbbbbbbfk kfbbbbbbbdfk " * 4 + "kfddddddddfk kkkkkkkkkkkk"
TABLE = ".kkkkkkkkkkkk. kttttttttttttk kttwwwtttttttk ktwyyywttoottk kttwwwtttoottk kttttttttttttk kddddddddddddk .kdkkkkkkkkdk. .kk........kk. .............. .............."

atlas = Atlas("tiles.png")
ids = {
    "grass": atlas.prop("grass", *[turf(GRASS, n) for n in range(14)], *[over(turf(GRASS, 0), flowers(petal)) for petal in ("ffffff", "f08ab0")]),
    "road": atlas.terrain("road", patch("cdb683"), "same", 3),
    "soil": atlas.terrain("soil", soil, "same", 2),
    "water": atlas.terrain("water", water, "same", 4),
    "floor": atlas.prop("floor", *map(planks, range(3))),
    "wall": atlas.terrain("wall", wall, "same"),
    "trees": atlas.terrain("trees", mound("2f7a3d", "1f5230", foliage), "same", 3),
    "rock": atlas.terrain("rock", mound("8f96a3", "5b6170", slate), "same", 3),
    "door": atlas.prop("door", door),
    "bed": atlas.prop("bed", sketch(BED, k="3e2a1c", f="a06a3a", w="ffffff", s="d4dae6", b="c8584c", d="9c3c38")),
    "table": atlas.prop("table", sketch(TABLE, k="3e2a1c", t="c08a4c", d="8c5c30", w="ffffff", y="f0c64a", o="d8703c")),
    "crate": atlas.prop("crate", crate),
}
for stage, name in enumerate(["sprouts", "shoots", "stalks", "wheat"]):
    atlas.prop(name, crop(stage))
atlas.prop("glow", lambda x, y: color("fff0a0", 80))

ground, things, solid = {}, {}, {}


def cells(left, top, width, height):
    return list(product(range(left, left + width), range(top, top + height)))


def fill(layer, name, *rectangle):
    layer.update(dict.fromkeys(cells(*rectangle), ids[name]))


def house(left, top, width, height, doors, furniture, stride):
    fill(ground, "floor", left, top, width, height)
    for x, y in cells(left, top, width, height):
        across, down = min(x - left, left + width - 1 - x), min(y - top, top + height - 1 - y)
        if (x, y) in doors:
            things[x, y] = ids["door"]
        elif min(across, down) == 0:
            solid[x, y] = ids["wall"]
        elif (x - left) % stride[0] == 1 and (y - top) % stride[1] == 1:
            things[x, y] = ids[furniture]


for x, y in cells(0, 0, WIDTH, HEIGHT):
    roughness = noise("edge", x // 2, y // 2)
    if math.hypot((x - 68) / 8, (y - 35) / 5.5) < 0.9 + 0.2 * roughness:
        ground[x, y] = ids["water"]
    elif math.hypot(x - 79, 1.3 * y) < 10 + 3 * roughness:
        solid[x, y] = ids["rock"]
    elif min(x, WIDTH - 1 - x, y + 1, HEIGHT - y) < 4 * roughness - 0.5 or 58 < x < 76 and 9 < y < 19 and roughness > 0.82:
        solid[x, y] = ids["trees"]
for field in [(5, 5, 11, 6), (18, 5, 11, 6), (5, 13, 11, 6), (18, 13, 11, 6), (5, 26, 10, 6), (5, 34, 10, 6)]:
    fill(ground, "soil", *field)
for road in [(4, 21, 70, 2), (31, 4, 2, 37), (16, 4, 2, 17), (43, 16, 2, 11), (56, 9, 2, 26), (58, 29, 5, 2), (16, 23, 2, 17), (18, 33, 13, 1)]:
    fill(ground, "road", *road)
house(35, 4, 10, 7, [(35, 7), (40, 10)], "bed", (2, 4))
house(44, 4, 10, 7, [(53, 7), (49, 10)], "bed", (2, 4))
house(35, 10, 19, 7, [(40, 10), (49, 10), (43, 16), (44, 16), (35, 13)], "table", (4, 4))
house(20, 25, 9, 7, [(24, 25), (24, 31), (28, 28)], "crate", (6, 2))
house(20, 35, 9, 6, [(24, 35)], "bed", (2, 3))
house(36, 27, 17, 7, [(43, 27), (44, 27), (36, 30), (52, 30), (40, 33), (48, 33)], "table", (2, 4))
house(36, 33, 9, 7, [(40, 33)], "bed", (2, 4))
house(44, 33, 9, 7, [(48, 33)], "crate", (2, 4))

at = lambda layer, otherwise=0: lambda x, y: layer.get((x, y), otherwise)
layers = {"ground": (-100, at(ground, ids["grass"])), "things": (-50, at(things)), "sight": (-20, at({})), "solid": (0, at(solid))}
atlas.write(PROJECT, "colony", WIDTH, HEIGHT, layers)

BODY = "..kkkk.. .khhhhk. .khsshk. .kssssk. kcccccck ksccccsk .kcccck. .kbbbbk."
LEGS = [" .kk..kk. ........", " ..kkkk.. ........"]
LOOKS = [("d9483b", "5a3a22"), ("3f7fe0", "f0c64a"), ("f4f0e6", "221a2b"), ("b070d8", "c8642c"), ("f09a30", "3a2a20"), ("38c0b8", "8c6a48")]
walkers, guards = [[] for _ in LOOKS], []
for legs in LEGS:
    for number, (shirt, hair) in enumerate(LOOKS, 1):
        paint = sketch(BODY + legs, k="221a2b", h=hair, s=["f5c9a0", "c08a5c"][number % 2], c=shirt, b="46405c")
        walkers[number - 1].append(paint)
    guard = "...rr...w. ..kkkk..w. .kmmmmk.t. .kmmmmk.t. .kssssk.t. kmmyymmkt. kmmyymmsk. kmmmmmmkt. .kmmmmk.t. .kbbbbk.t." + "".join(f" {row}.." for row in legs.split())
    guards.append(sketch(guard, k="221a2b", r="f0384f", m="c8d0e0", s="f5c9a0", y="ffd84d", b="46405c", t="8c5c30", w="ffffff"))
write_sheet(f"{PROJECT}/images/walkers.png", walkers)
write_sheet(f"{PROJECT}/images/guard.png", [guards])
write_png(f"{PROJECT}/images/sheaf.png", TILE, TILE, sketch("y.y.y. yyyyyy .oooo." + " ......" * 10, y="ffdc5c", o="c89830"))
write_png(f"{PROJECT}/images/bucket.png", TILE, TILE, sketch("kwwwk kbbbk .kkk." + " ....." * 10, k="3e2a1c", w="9ad4ea", b="a06a3a"))
write_png(f"{PROJECT}/images/pixel.png", 1, 1, lambda x, y: color("ffffff"))
