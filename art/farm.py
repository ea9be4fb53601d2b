"""Writes the images and maps of fixtures/farm and fixtures/paint_tile: python3 art/farm.py"""

from pixels import CLEAR, DOWN, TILE, Atlas, color, depth, noise, over, shade, sketch, write_png

PROJECT = "fixtures/farm"
# T tree, b bush, # wall, ~ water, = path, : soil, 1 to 4 a crop on soil, * flowers
FARM = """
TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
TT..T....*.....T....TT......*...T.....TT
T.....b............*.........b.........T
T..*.......T.....................T..*..T
T......................b...............T
T...T....*..b..T...*.......#########...T
T........~~~.......=...T...#..*....#...T
T.......~~~~~~.....=.......#.::::..#...T
T..b...~~~~~~~..*..=..b....#.:444:.#.b.T
T......~~~~~~......=.......#.:444:.#...T
T.......~~~..b.....=....*..#.*.....#...T
T..*...............=.......#########...T
T.....=========================........T
T..........=.......=...............*...T
T...T...::::::::...=::::::....T........T
T.......:443322:...=::::::..*..........T
T.......:433221:.*.=::::::.....###..T..T
T..*....::::::::...=...........#.......T
T............b.....=....b..T...#...*...T
T.....T..*.........=...................T
T..............T...=..*......b.....T...T
T..b...............=...................T
TT.......T....*....=......T.....*.....TT
TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
""".split()


def grass(variant):
    def paint(x, y):
        tuft = noise("tuft", variant, x, y // 2) < 0.05
        return shade(color("6fae4a"), 0.85 if tuft else 1.07 if noise("grass", variant, x, y) < 0.1 else 1)

    return paint


def patch(fill, rim):
    """A terrain that lies in the grass, with a ragged rim."""

    def painter(mask, variant):
        def paint(x, y):
            inside = depth(mask, x, y, 6) - noise("rim", x // 2, y // 2) * 1.2
            return grass(0)(x, y) if inside < 0 else color(rim) if inside < 1.2 else fill(variant, x, y)

        return paint

    return painter


def soil(variant, x, y):
    return shade(color("7a5234"), [0.8, 1.12, 1, 0.95][y % 4] * (1.12 if noise("soil", variant, x, y) < 0.08 else 1))


def path(variant, x, y):
    return shade(color("d9bf86"), 0.88 if noise("path", variant, x // 2, y) < 0.07 else 1)


def water(variant, x, y):
    return color("8fd0ee" if noise("wave", variant, x // 4, y) < 0.05 else "4a9bd8")


def wall(mask, variant):
    def paint(x, y):
        inside = depth(mask, x, y, 2)
        course, along = y // 4, x + y // 4 % 2 * 4
        stone = 0.72 if y % 4 == 3 or along % 8 == 7 else 0.95 + noise("stone", course, along // 8 % 2) * 0.15
        face = 0.72 if not mask & DOWN and y >= 10 else 1
        return CLEAR if inside < 0 else color("3f3d4a") if inside < 1 else shade(color("aaa7ae"), stone * face)

    return paint


def ball(center_y, radius, base, edge, texture):
    def paint(x, y):
        reach = ((x - 7.5) ** 2 + (y - center_y) ** 2) ** 0.5
        light = 1.1 - (x - 7.5 + y - center_y) * 0.025
        return CLEAR if reach > radius else color(edge) if reach > radius - 1 else shade(color(base), light * texture(x, y, reach))

    return paint


def leafy(x, y, _):
    return 1.2 if noise("leaf", x // 2, y // 2) < 0.25 else 1


PLANT = dict(g="3f8f3a", l="7ed957", o="f28c28", d="c9661a", y="ffc15e", s="e8d8a8")
atlas = Atlas("tiles/farm.png")
CROPS = [
    atlas.add(sketch(rows + " ........" * 3, **PLANT))
    for rows in [
        "..s..s.. ........ ...s.... ........",
        "..l..l.. ...ll... ...g.... ...g....",
        ".l....l. .gl.llg. ..glgg.. l..gg..l gl.gg.lg .gggggg. ...gg...",
    ]
]
CROPS.append(atlas.add(sketch("....lg..l... .l...g.lg... .gl.ggg..... ..doyoyood.. .doyodoyood. doyoodooodod doooodooodod doooodooodod .dooodoodod. ..dddddddd.. ............ ............", **PLANT)))
GRASS = atlas.prop("grass", *map(grass, range(4)))
FLOWERS = atlas.prop(
    "flowers",
    *(over(grass(1), sketch(".p......... pyp........ .p......p.. .g.....pyp. ........p.. ...p....g.. ..pyp...... ...p....... ...g....... ...........", p=petal, y="ffd84a", g="3f8f3a")) for petal in ["ffffff", "f291c0"]),
)
TREE = atlas.prop("tree", over(sketch("dbbd dbbd dbbd dbbd", d="4a3020", b="7a5234"), ball(6, 7, "2f7d43", "1d4f30", leafy)))
BUSH = atlas.prop("bush", ball(9, 6, "4c9c45", "28603a", leafy))
SOIL = atlas.terrain("soil", patch(soil, "5c3c26"), "same", 2)
PATH = atlas.terrain("path", patch(path, "b9a06a"), "same", 2)
WATER = atlas.terrain("water", patch(water, "e3d6a2"), "same", 3)
WALL = atlas.terrain("wall", wall, "same")


def layer(ids, default=0):
    return lambda x, y: ids.get(FARM[y][x], default)


atlas.write(PROJECT, "farm", len(FARM[0]), len(FARM), {
    "ground": (-100, layer({"*": FLOWERS, "=": PATH, **dict.fromkeys(":1234", SOIL)}, GRASS)),
    "solid": (0, layer({"T": TREE, "b": BUSH, "#": WALL, "~": WATER})),
    "crops": (-50, layer(dict(zip("1234", CROPS)))),
})

FARMER = """
    ...hhhhhh... ...hHHHHh... hhhrrrrrrhhh .hhhhhhhhhh. ...ssssss... ...skssks... ...ssssss... ..rrbrrbrr..
    .srrbbbbrrs. .s.bbbbbb.s. ...bbbbbb... ...bb..bb... ...kk..kk... ............
"""
write_png(f"{PROJECT}/images/farmer.png", TILE, TILE, sketch(FARMER, h="e0b24a", H="f5d572", r="c8423b", s="f4c9a0", k="33262a", b="3d63b8"))
write_png(f"{PROJECT}/images/bale.png", TILE, TILE, ball(7.5, 7.4, "e6c255", "8f6d22", lambda x, y, reach: 0.8 if reach % 3 < 1 else 1))
write_png(f"{PROJECT}/images/pixel.png", 1, 1, lambda x, y: color("ffffff"))
write_png("fixtures/paint_tile/images/tiles/demo.png", 2 * TILE, TILE, lambda x, y: grass(0)(x, y) if x < TILE else wall(15, 0)(x - TILE, y))
