"""Writes the images of the endless demo, and the map of its home area: python3 art/endless.py"""

import math

from outdoors import GRASS, crate, flowers, foliage, mound, patch, slate, turf
from pixels import CLEAR, TILE, Atlas, color, noise, over, shade, sketch, write_png, write_sheet

PROJECT = "crates/cli/demos/endless"


def litter(base, variant):
    """What is left of an obstacle: bits of it on bare earth."""

    def paint(x, y):
        if math.hypot(x - 7.5, y - 7.5) > 6 + noise("rim", variant, x, y) * 3:
            return CLEAR
        is_bit = noise(base, variant, x // 2, y // 2) < 0.22
        return shade(color(base), 0.8 if y % 2 else 1.05) if is_bit else color("6b5236", 215)

    return paint


atlas = Atlas("tiles.png")
atlas.prop("grass", *[turf(GRASS, n) for n in range(9)], over(turf(GRASS, 0), flowers("ffffff")))
atlas.terrain("sand", patch("d2bd82"), "same", 3)
atlas.terrain("moor", patch("3c7f52"), "same", 3)
atlas.terrain("rock", mound("8f96a3", "5b6170", slate), "same", 3)
atlas.terrain("thicket", mound("2f7a3d", "1f5230", foliage), "same", 3)
atlas.prop("crate", crate)
for name, base in [("rubble", "a3a9b5"), ("twigs", "3f9048"), ("splinters", "d9a862")]:
    atlas.prop(name, *[litter(base, n) for n in range(3)])

# The home area, a letter for each cell. The player starts in its middle.
HOME = """
    ........................................
    ..tt..........mmmm............rr........
    .tttt.......mmmmmmmm.........rrrr...tt..
    .ttttt.....mmmmmmmmmm.......rrrrr..tttt.
    ..ttt......mmmmtttmmm........rrr...tttt.
    ............mmmtttmm................tt..
    .............mmmmmm.....................
    ...........................cc...........
    ......rrrrrrrr.....ss......c............
    ......r......r.....ss...................
    ......r.cc...r...ssssss.........mmmm....
    ......r.c......ssssssssss......mmmmmm...
    ......r........ssssssssssss...mmmmttmm..
    ......r......r.ssssssssssssssssmmmttmm..
    ......rrr.rrrr.ssssssssss..ssssmmmmmm...
    .................ssssss..........mmm....
    ...................ss...................
    ...................ss........rr.........
    ...mmmm...........sss.......rrrr........
    ..mmmmmm.........sss.......rrrrrr...c...
    ..mmttmmm......ssss.........rrrr........
    ..mmtttmm....sssssss....tt..............
    ...mmmmm....ssssssss...tttt.............
    .............ssssss.....ttt.............
    ........................................
""".split()
GROUND, OBSTACLES = {"s": "sand", "m": "moor"}, {"r": "rock", "t": "thicket", "c": "crate"}


def ground(x, y):
    is_in_moor = HOME[y][x] == "t" and "m" in HOME[y][max(x - 3, 0) : x + 4]
    return atlas.id_of("moor" if is_in_moor else GROUND.get(HOME[y][x], "grass"))


solid = lambda x, y: atlas.id_of(OBSTACLES.get(HOME[y][x]))
atlas.write(PROJECT, "world", len(HOME[0]), len(HOME), {"ground": (-100, ground), "remains": (-50, lambda x, y: 0), "solid": (0, solid)})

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
for name in ("wanderer", "bat", "ghost"):
    write_sheet(f"{PROJECT}/images/{name}.png", [[SPRITES.pop(f"{name}_{frame}") for frame in range(2)]])
for name, paint in SPRITES.items():
    write_png(f"{PROJECT}/images/{name}.png", TILE, TILE, paint)
write_png(f"{PROJECT}/images/pixel.png", 1, 1, lambda x, y: color("ffffff"))
