"""Writes the images and the map of the caves demo: python3 art/caves.py"""

import math

from caves_world import HEIGHT, WIDTH, World
from pixels import CLEAR, DOWN, TILE, UP, Atlas, color, depth, noise, shade, sketch, write_png, write_sheet

PROJECT = "crates/cli/demos/caves"


def grain(base, strength=0.12):
    def fill(variant, x, y):
        spot = noise(base, variant, x // 2, y // 2)
        return shade(color(base), 1 - strength if spot < 0.16 else 1 + strength if spot > 0.88 else 1)

    return fill


def pebbles(base):
    """Rounded stones, from the nearest of a few points. It repeats, so tiles meet."""

    def fill(variant, x, y):
        wrapped = lambda a, b: min(abs(a - b), TILE - abs(a - b))
        points = [(3, 3), (11, 4), (6, 11), (14, 12)]
        (near, index), (second, _) = sorted((math.hypot(wrapped(x, px), wrapped(y, py)), n) for n, (px, py) in enumerate(points))[:2]
        tone = 0.82 if second - near < 0.9 else 0.96 + noise(base, variant, index) * 0.12
        return shade(color(base), tone * (1.1 if noise(base, variant, x, y) < 0.06 else 1))

    return fill


def veined(rock, metal):
    def fill(variant, x, y):
        nugget = noise(metal, variant, (x + y // 4) // 4, y // 4) < 0.5 and (x + y // 4) % 4 < 3 and y % 4 < 3
        return shade(color(metal), [1.25, 1, 0.75][y % 4]) if nugget else rock(variant, x, y)

    return fill


def courses(base, height, length):
    def fill(variant, x, y):
        along = x + y // height % 2 * length // 2
        seam = y % height == height - 1 or along % length == length - 1
        return shade(color(base), 0.66 if seam else 0.94 + 0.14 * noise(base, y // height, along % TILE // length))

    return fill


def block(fill, radius=3, turf=None):
    def painter(mask, variant):
        def paint(x, y):
            inside = depth(mask, x, y, radius)
            if inside < 0:
                return CLEAR
            if turf and depth(mask | DOWN, x, y, radius) < 3.2 + noise("turf", x, y // 4) * 2:
                return shade(color(turf), 0.62 if inside < 1 else 1.15 if inside < 2 else 0.9)
            return shade(fill(variant, x, y), 0.5 if inside < 1 else 1.18 if y < 2 and not mask & UP else 1)

        return paint

    return painter


def wall(fill):
    return [lambda x, y, variant=variant: shade(fill(variant, x, y), 0.52) for variant in range(3)]


def leaves(mask, variant):
    def paint(x, y):
        ragged = 0 if y > 11 and 3 <= x <= 12 else 2.5  # flush where a trunk may meet it
        inside = depth(mask, x, y, 9) - noise("leaf edge", x // 2, y // 2) * ragged
        tone = noise("leaf", variant, (x + y // 3) // 3, y // 3)
        return CLEAR if inside < 0 else color("1f5a34" if inside < 1.2 else "5cb84e" if tone > 0.75 else "2e7d3f" if tone < 0.25 else "3f9a45")

    return paint


def trunk(variant):
    return lambda x, y: CLEAR if not 3 <= x <= 12 else color("40291a" if x in (3, 12) else "63432a" if noise("bark", variant, x, y // 5) < 0.35 else "80583a")


def torch(flame, core):
    return sketch("..f... ..ff.. .fccf. .fccf. ..ff.. ..dd.. ..ww.. ..ww.. ..ww.. ..wd.. ..wd.. ......", f=flame, c=core, w="a9773f", d="5a3a1e")


DIRT, STONE = grain("96643c"), pebbles("8b8d99")
BLOCKS = {
    "grass": block(DIRT, 4, turf="58c24a"),
    "dirt": block(DIRT, 4),
    "sand": block(grain("e2cc8a", 0.07), 4),
    "stone": block(STONE),
    "coal": block(veined(STONE, "30303a")),
    "copper": block(veined(STONE, "d9773c")),
    "gold": block(veined(STONE, "f2c83c")),
    "obsidian": block(pebbles("4b3570")),
    "bedrock": block(pebbles("33333c")),
    "planks": block(courses("c2914f", 4, 16), 1),
    "brick": block(courses("b5523f", 4, 8), 1),
}
PLANT = dict(g="3f9a45", l="6fd05a", y="ffd84a")
PROPS = {
    "torch": [torch("ff8a2a", "ffef9a")],
    "blue_torch": [torch("3a8bff", "d0f0ff")],
    "green_torch": [torch("35d96a", "e0ffd0")],
    "pink_torch": [torch("f250c8", "ffe0f8")],
    "tuft": [sketch(rows, **PLANT) for rows in ["..l.......l... l.g..l....g..l g.g..g.l..g.g. .gg.gg.g.gg.g.", ".....l........ .l...g...l.... .g.l.g...g..l. .gg.gg..gg.g.."]],
    "flower": [sketch(".p..... pyp.... .p...p. .g..pyp .gl..p. lg...g. .g...g.", p=petal, **PLANT) for petal in ["ffffff", "f0608a", "7aa8ff"]],
    "mushroom": [sketch("..cccc.... .cwccwc... cccccccc.. ...ss..cc. ...ss.cwcc ...ss..s.. ...ss..s..", c="39c8e8", w="e0ffff", s="bfe0e0")],
    "crystal": [sketch("....w..... ...wcd.... ...wcd..w. w..wcd.wcd cd.wcd.wcd wcdwcdwcd. .wcwcdwcd. .wcwcdwd..", w="f0d0ff", c="b56cf0", d="7440b8")],
}

atlas = Atlas("tiles/caves.png")
for name, painter in BLOCKS.items():
    atlas.terrain(name, painter, variants=3)
for name, painters in PROPS.items():
    atlas.prop(name, *painters)
atlas.terrain("leaves", leaves, "same", 3)
atlas.prop("trunk", trunk(0), trunk(1))
atlas.prop("dirt_wall", *wall(DIRT))
atlas.prop("stone_wall", *wall(STONE))
# The game turns these into its liquids.

def pail(liquid):
    return sketch("..mmmmmm.. .m......m. mLLLLLLLLm mlLLLLLLlm .mwwwwwdm. .mwwwwwdm. .mwwwwwdm. ..mmmmmm.. .......... .......... ..........", m="3c3c48", w="b8bcc8", d="8b8d99", L=liquid, l=liquid)


# In the order of the hotbar in lib/things.lua.
torches = [PROPS[name][0] for name in ("torch", "blue_torch", "green_torch", "pink_torch")]
blocks = [BLOCKS[name](0, 0) for name in ("planks", "brick", "stone")]
write_sheet(f"{PROJECT}/images/items.png", [[*torches, *blocks, pail("3f8fe8"), pail("ff6a1f")]])

HEAD = "...yyyyyy... ..yyyyyyyww. ..yyyyyyyww. .YYYYYYYYYY. ..hhssssss.. ..hhsssksss. ..hssssksss. ...sssssss.. ...hhhhhh..."
BODY = "..rrrrrrrr.. .rrbrrrrbrr. .rrbbbbbbrr. .rrbbbbbbrr. .rrbbbbbbrr. .ssbbbbbbss. .sskkyykkss. ..bbbbbbbb.."
LEGS = {
    "stand": "..bbb..bbb.. " * 6 + "..kkkk.kkkk. " * 2,
    "run": "..bbbbbbbb.. .bbbb..bbbb. .bbb....bbb. bbb.....bbb. bbb.....bbb. kkk.....kkkk kkk.....kkkk ............",
}
MINER = {"y": "f2c83c", "Y": "c2951f", "w": "fffbe0", "h": "6b4226", "s": "f4c9a0", "k": "33262a", "r": "c8423b", "b": "3d63b8", ".": None}


def miner(legs):
    rows = f"{HEAD} {BODY} {legs}".split()
    return lambda x, y: color(MINER[rows[y][x]]) if MINER[rows[y][x]] else CLEAR


write_sheet(f"{PROJECT}/images/miner.png", [[miner(legs) for legs in LEGS.values()]], 12, 25)


def ridge(seed, waves):
    """White hills whose two ends meet, for tinting and repeating."""
    top = lambda x: 60 + sum(size * math.sin(math.tau * (x * count / 512 + noise(seed, count))) for count, size in waves)
    return lambda x, y: color("ffffff") if y > top(x) else CLEAR


def cloud(x, y):
    puffs = [(14, 16, 9), (28, 11, 11), (43, 14, 9), (54, 18, 6)]
    return color("ffffff" if y < 18 else "e4eefa", 225) if y < 22 and any(math.hypot(x - px, y - py) < size for px, py, size in puffs) else CLEAR


write_png(f"{PROJECT}/images/mountains.png", 512, 256, ridge("far", [(2, 26), (5, 18), (11, 8), (23, 3)]))
write_png(f"{PROJECT}/images/hills.png", 512, 256, ridge("near", [(1, 12), (3, 12), (7, 5)]))
write_png(f"{PROJECT}/images/cloud.png", 64, 24, cloud)
write_png(f"{PROJECT}/images/haze.png", 1, 128, lambda x, y: color("ffffff", y * 2))
write_png(f"{PROJECT}/images/disc.png", 40, 40, lambda x, y: color("ffffff", 255 if math.hypot(x - 19.5, y - 19.5) < 15 else 70 * (math.hypot(x - 19.5, y - 19.5) < 20)))
write_png(f"{PROJECT}/images/pixel.png", 1, 1, lambda x, y: color("ffffff"))
