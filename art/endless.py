"""Writes the images and the empty map of the endless demo: python3 art/endless.py"""

import math

from pixels import CLEAR, DOWN, TILE, Atlas, color, depth, noise, over, shade, sketch, write_png

PROJECT = "crates/cli/demos/endless"
GRASS = "4f9a4b"


def turf(base, variant):
    def paint(x, y):
        blade = noise(base, variant, x, y // 2)
        return shade(color(base), 0.88 if blade < 0.07 else 1.1 if blade > 0.95 else 1)

    return paint


def patch(base):
    """Ground that frays into the grass on its open sides."""

    def painter(mask, variant):
        def paint(x, y):
            is_grass = depth(mask, x, y, 7) < 1 + noise(base, x // 2, y // 2) * 2.5
            return turf(GRASS if is_grass else base, variant)(x, y)

        return paint

    return painter


def mound(base, side, surface):
    """An obstacle with an outline, a lit top and a dark face toward the viewer."""

    def painter(mask, variant):
        def paint(x, y):
            inside = depth(mask, x, y, 6)
            if inside < 1:
                return CLEAR if inside < 0 else shade(color(side), 0.55)
            if not mask & DOWN and depth(mask, x, min(y + 4, TILE - 1), 6) < 1:
                return shade(color(side), 0.85 if noise(side, x) < 0.3 else 1)
            return shade(color(base), 1.18 if inside < 2 else surface(variant, x, y))

        return paint

    return painter


def slate(variant, x, y):
    crack = noise("slate", variant, (x + y // 3) // 3, y // 2)
    return 0.88 if crack < 0.14 else 1.07 if crack > 0.85 else 1


def foliage(variant, x, y):
    row = y // 4
    across, down = (x + row * 2) % 4 - 1.5, y % 4 - 1
    return 1.2 - 0.15 * math.hypot(across, down) + 0.12 * noise("leaf", variant, (x + row * 2) // 4, row)


def crate(x, y):
    edge = min(x, y, TILE - 1 - x, TILE - 1 - y)
    if edge < 2:
        return color("4a2f1a") if edge else CLEAR
    is_batten = edge < 4 or abs(x - y) < 2
    return shade(color("c8934e"), 1 if is_batten else 0.62 if x % 3 == 0 else 0.78)


def litter(base, variant):
    """What is left of an obstacle: bits of it on bare earth."""

    def paint(x, y):
        if math.hypot(x - 7.5, y - 7.5) > 6 + noise("rim", variant, x, y) * 3:
            return CLEAR
        is_bit = noise(base, variant, x // 2, y // 2) < 0.22
        return shade(color(base), 0.8 if y % 2 else 1.05) if is_bit else color("6b5236", 215)

    return paint


def flowers(petal):
    return sketch(".p...... pyp..... .p....p. .g...pyp ......p. ......g. ........ ........", p=petal, y="ffd84d", g="2f6b35")


atlas = Atlas("tiles.png")
atlas.prop("grass", *[turf(GRASS, n) for n in range(9)], over(turf(GRASS, 0), flowers("ffffff")))
atlas.terrain("sand", patch("d2bd82"), "same", 3)
atlas.terrain("moor", patch("3c7f52"), "same", 3)
atlas.terrain("rock", mound("8f96a3", "5b6170", slate), "same", 3)
atlas.terrain("thicket", mound("2f7a3d", "1f5230", foliage), "same", 3)
atlas.prop("crate", crate)
for name, base in [("rubble", "a3a9b5"), ("twigs", "3f9048"), ("splinters", "d9a862")]:
    atlas.prop(name, *[litter(base, n) for n in range(3)])
empty = lambda x, y: 0
atlas.write(PROJECT, "world", 1, 1, {"ground": (-100, empty), "remains": (-50, empty), "solid": (0, empty)})

WANDERER = """
    ....kkkk.... ...khhhhk... ..khhhhhhk.. .kkkkkkkkkk. ...kssssk... ...ksksks... ...kssssk...
    ..kcccccck.. .kcckcccckk. .kskccccksk. ..kkbbbbkk.. ...kcccck...
"""
CLOTHES = dict(k="221a2b", h="d9483b", s="f5c9a0", c="3f6fd8", b="ffd84d")
BAT = dict(k="1c1226", w="7a45a8", e="ff5a5a")
GHOST = """
    ...kkkkkk... ..kwwwwwwk.. .kwwwwwwwwk. .kwwkwwkwwk. .kwwkwwkwwk. .kwwwwwwwwk. .kwwwkkwwwk.
    .kwwwwwwwwk. .kswwwwwwsk. .kssswwsssk.
"""
SHEET = dict(k="39456b", w="f0f4ff", s="b9c6ee")
SPRITES = {
    "wanderer_0": sketch(WANDERER + "...kk..kk... ...kk..kk... ............", **CLOTHES),
    "wanderer_1": sketch(WANDERER + "..kk....kk.. .kk.....kk.. ............", **CLOTHES),
    "bat_0": sketch("kk..........kk kwk..k..k..kwk kwwk.kkkk.kwwk kwwwkewwekwwwk .kwwwwwwwwwwk. ..kk.kwwk.kk.. ......kk......" + " .............." * 4, **BAT),
    "bat_1": sketch(".....k..k..... .....kkkk..... ..kkkewwekkk.. .kwwwwwwwwwwk. kwwwkkwwkkwwwk kwkk..kk..kkwk kk..........kk" + " .............." * 3, **BAT),
    "ghost_0": sketch(GHOST + ".kskksskksk. .kk..kk..kk. ............", **SHEET),
    "ghost_1": sketch(GHOST + ".kksskksskk. ...kk..kk... ............", **SHEET),
    "gem": sketch("..kk.. .kwbk. kwbbbk kbbbdk .kbdk. ..kk.." + " ......" * 5, k="123a5c", w="e8fbff", b="4fd2ff", d="2a8fd0"),
    "spark": sketch("..oo.. .oyyo. oywwyo oywwyo .oyyo. ..oo.." + " ......" * 5, o="ff8a2a", y="ffd84d", w="ffffff"),
    "heart": sketch(".kk...kk. krrk.krrk krwrkrrrk krrrrrrrk .krrrrrk. ..krrrk.. ...krk... ....k...." + " ........." * 4, k="3a0f1a", r="f0384f", w="ffd0d6"),
}
for name, paint in SPRITES.items():
    write_png(f"{PROJECT}/images/{name}.png", TILE, TILE, paint)
write_png(f"{PROJECT}/images/pixel.png", 1, 1, lambda x, y: color("ffffff"))
