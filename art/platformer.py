"""Writes the images and the map of fixtures/platformer: python3 art/platformer.py"""

from pixels import CLEAR, ROOT, TILE, color, noise, shade, sketch, write_png

PROJECT = "fixtures/platformer"
# # earth, / and \ slopes, 1 and 2 a gentle one, = platform, o coin, i ice, B spring, F flag, c cloud, b bush
LEVEL = r"""
#..........................................................#
#...........................................cC.............#
#.....cC...................................................#
#................cC................cC......................#
#.....................................................cC...#
#..........................................................#
#.......................oo.................................#
#.................................................oo..b.F..#
#......................====.....................############
#...............................................############
#............ooo................................############
#.........../###\......====.....................############
#.........12#####\..............................############
#.b.....12########\..b...........o.o.o..........############
##############################iiiiiiiiii###BBB##############
############################################################
############################################################
""".split()
FLIP_X = 1 << 31


def earth(surface):
    """Grass on earth, under the height that `surface(x)` gives."""

    def paint(x, y):
        depth = y + 0.5 - surface(x + 0.5)
        if depth < 0:
            return CLEAR
        if depth < 3.5 + noise("blade", x) * 1.5:
            return shade(color("5fb34a"), 1.2 if depth < 1.2 else 1)
        return shade(color("8a5a3a"), 0.85 if noise("pebble", x // 2, y // 2) < 0.12 else 1)

    return paint


def plank(x, y):
    return CLEAR if y > 4 else color("6b4424") if y == 4 or x == 15 else shade(color("d09a55"), 1.15 if y == 0 else 1)


def disc(radius, fill, rim):
    def paint(x, y):
        reach = ((x - 7.5) ** 2 + (y - 7.5) ** 2) ** 0.5
        return CLEAR if reach > radius else color(rim) if reach > radius - 1.2 else fill(x, y)

    return paint


def ice(x, y):
    return color("f2fcff" if y == 0 or (x + y) % 16 in (9, 10) and y < 9 else "a5dcf2")


def spring(x, y):
    return color("ff8fa3" if y == 0 else "e8476a" if y < 5 else "c9ccd6" if y % 3 == 0 and 2 < x < 13 else "3a3d4d")


def cloud(left):
    puffs = [(9, 10, 5), (16, 8, 7), (24, 10, 5)]
    return lambda x, y: color("ffffff") if y < 14 and any((x + left - u) ** 2 + (y - v) ** 2 < r * r for u, v, r in puffs) else CLEAR


def polygon(points):
    return f'<object id="1" x="0" y="0"><polygon points="{points}"/></object>'


TRIGGER = {"trigger": True}
# Each tile: its painter, its properties and its collision shape.
TILES = {
    "earth": (earth(lambda x: -TILE), {}, ""),
    "#": (earth(lambda x: 0), {}, ""),
    "/": (earth(lambda x: TILE - x), {}, polygon("0,16 16,0 16,16")),
    "under /": (earth(lambda x: -x), {}, ""),
    "1": (earth(lambda x: TILE - x / 2), {}, polygon("0,16 16,8 16,16")),
    "under 1": (earth(lambda x: -x / 2), {}, ""),
    "2": (earth(lambda x: (TILE - x) / 2), {}, polygon("0,8 16,0 16,16 0,16")),
    "=": (plank, {"one_way": True}, '<object id="1" x="0" y="0" width="16" height="5"/>'),
    "o": (
        disc(5, lambda x, y: color("fff3b0" if x == 7 and 4 < y < 11 else "ffd23f"), "b9820f"),
        TRIGGER,
        '<object id="1" x="3" y="3" width="10" height="10"><ellipse/></object>',
    ),
    "i": (ice, {"friction": 0.05}, ""),
    "B": (spring, {"bounciness": 1.4}, ""),
    "F": (sketch("prrr..... prrrrrr.. prrrrrrrr prrrrrr.. prrr....." + " p........" * 11, p="f4f1e8", r="e8476a"), TRIGGER, ""),
    "b": (sketch("....gggg.... ..ggllgggg.. .ggllgggglg. gggggggllggg gggggggggggg", g="3f8f3a", l="6cc455"), {}, ""),
    "c": (cloud(0), {}, ""),
    "C": (cloud(TILE), {}, ""),
}
IDS = {name: index + 1 for index, name in enumerate(TILES)}


def tile_at(x, y):
    letter, above = LEVEL[y][x], LEVEL[y - 1][x] if y else "#"
    if letter == "#" and above in "#/\\12iB":
        under = {"/": IDS["under /"], "\\": IDS["under /"] | FLIP_X, "1": IDS["under 1"]}
        return under.get(above, IDS["earth"])
    return IDS["/"] | FLIP_X if letter == "\\" else IDS.get(letter, 0)


def described(index, properties, shape):
    def line(name, value):
        kind = "bool" if isinstance(value, bool) else "float"
        return f'<property name="{name}" type="{kind}" value="{str(value).lower()}"/>'

    lines = [f"   <properties>{line(*item)}</properties>\n" for item in properties.items()]
    lines += [f"   <objectgroup>{shape}</objectgroup>\n"] if shape else []
    return f'  <tile id="{index}">\n{"".join(lines)}  </tile>\n' if lines else ""


WIDTH, HEIGHT = len(LEVEL[0]), len(LEVEL)


def layer(number, name, is_scenery):
    rows = (",".join(str(tile_at(x, y) if (LEVEL[y][x] in "bcC") == is_scenery else 0) for x in range(WIDTH)) for y in range(HEIGHT))
    cells = ",\n".join(rows)
    return f' <layer id="{number}" name="{name}" width="{WIDTH}" height="{HEIGHT}">\n  <data encoding="csv">\n{cells}\n</data>\n </layer>\n'


PAINTERS = [paint for paint, _, _ in TILES.values()]
write_png(f"{PROJECT}/images/tiles.png", len(TILES) * TILE, TILE, lambda x, y: PAINTERS[x // TILE](x % TILE, y))
(ROOT / PROJECT / "maps").mkdir(exist_ok=True)
(ROOT / PROJECT / "maps/level.tmx").write_text(
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{WIDTH}" height="{HEIGHT}" tilewidth="{TILE}" tileheight="{TILE}" nextlayerid="3" nextobjectid="1">\n'
    f' <tileset firstgid="1" name="tiles" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{len(TILES)}" columns="{len(TILES)}">\n'
    f'  <image source="../images/tiles.png" width="{len(TILES) * TILE}" height="{TILE}"/>\n'
    + "".join(described(index, *rest) for index, (_, *rest) in enumerate(TILES.values()))
    + " </tileset>\n"
    + layer(1, "scenery", True)
    + layer(2, "solid", False)
    + "</map>\n"
)

HERO = """
    ..cccc.. .cccccc. .ccccccc .sssks.. .ssssss. ..ssss.. .yyyyyy. yybbbbyy
    ybbbbbby sbbbbbbs .bbbbbb. .bbbbbb. .dd..dd. .dd..dd. .dd..dd. .kkk.kkk
"""
write_png(f"{PROJECT}/images/hero.png", TILE, TILE, sketch(HERO, c="7b4fc9", s="f4c9a0", k="33262a", y="ffd23f", b="2f8fb5", d="34405e"))
write_png(f"{PROJECT}/images/ball.png", TILE, TILE, disc(8, lambda x, y: color("ffffff" if (x < 8) == (y < 8) else "f07c3a"), "7a3a18"))
