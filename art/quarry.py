"""Writes the art and the LDtk project of fixtures/quarry."""

import json
from itertools import product

from pixels import CLEAR, ROOT, TILE, color, noise, shade, sketch, write_png

PROJECT = "fixtures/quarry"
WIDTH, HEIGHT = 15, 17
EARTH, PLANK, BRICK, ANY = 1, 2, 3, 1000001
LEVELS = {
    "West": """
        ............... ............... ............... ............... ...............
        ............... ..........===.. ............... .@............. #####......####
        ######....##### ############### ############### ###...######### ###.*..######*#
        ############### ###############""",
    "East": """
        ............... ............... ............... ..........BBB.. ..........B*B..
        ..===.....BBB.. .........#####. ........####### ......######### ###############
        ############### #######...##### ######..*..#### ############### ###############
        ############### ###############""",
}


def earth(variant):
    return lambda x, y: shade(color("8a5a3a"), 0.8 if noise(variant, x // 2, y // 2) < 0.15 else 1)


def grass(x, y):
    return shade(color("5cb04a"), 1.15 if y == 0 else 1) if y < 3 + 3 * noise(x) else CLEAR


def brick(x, y):
    is_joint = y % 8 == 7 or (x + y // 8 * 4) % 8 == 7
    return color("4b4652") if is_joint else shade(color("9a93a3"), 0.9 + 0.2 * noise((x + y // 8 * 4) // 8, y // 8))


def plank(start):
    return lambda x, y: shade(color("d0a060"), 0.7 if y == 4 or x == start - 1 else 1) if y < 5 and x >= start - 1 else CLEAR


PAINTERS = {
    "earth 1": earth(1),
    "earth 2": earth(2),
    "earth 3": earth(3),
    "brick": brick,
    "grass": grass,
    "side": lambda x, y: color("4e3020") if x < 1 + 2 * noise(y // 2) else CLEAR,
    "roof": lambda x, y: color("4e3020") if y > 14 - 2 * noise(x // 2) else CLEAR,
    "plank": plank(-1),
    "plank end": plank(2),
    "flower": sketch("..p.. .pyp. ..p.. ..g.. .gg.. ..g..", p="f06a9a", y="ffe070", g="3c8a3a"),
    "tuft": sketch("g...g g.g.g .ggg.", g="3c8a3a"),
    "shadow": lambda x, y: color("101020", max(0, 255 - 32 * y)),
    "gem": sketch(".cccc. cwcccc cccccd .cccd. ..cd.. ...... ......", c="50e0e8", w="ffffff", d="2890b0"),
}
NAMES = list(PAINTERS)
OPAQUE = [all(paint(x, y)[3] == 255 for x in range(TILE) for y in range(TILE)) for paint in PAINTERS.values()]


def rule(uid, tiles, centre, above=0, left=0, below=0, **others):
    return {
        "uid": uid, "active": True, "size": 3, "pattern": [0, above, 0, left, centre, 0, 0, below, 0],
        "tileRectsIds": [[NAMES.index(name)] for name in tiles], "alpha": 1, "chance": 1, "breakOnMatch": False,
        "flipX": False, "flipY": False, "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0,
        "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
        "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0, "outOfBoundsValue": None, "invalidated": False,
        "perlinActive": False, "perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2, **others,
    }  # fmt: skip


SOLID_RULES = [
    rule(101, ["flower", "tuft", "tuft"], EARTH, above=-ANY, chance=0.5, tileYOffset=-TILE, tileRandomXMin=-4, tileRandomXMax=4),
    rule(102, ["grass"], EARTH, above=-ANY),
    rule(103, ["side"], EARTH, left=-EARTH, flipX=True),
    rule(104, ["roof"], EARTH, below=-EARTH),
    rule(105, ["earth 1", "earth 2", "earth 3"], EARTH),
    rule(106, ["plank end"], PLANK, left=-ANY, flipX=True, breakOnMatch=True),
    rule(107, ["plank"], PLANK),
    rule(108, ["brick"], BRICK),
]
SHADOW_RULES = [rule(200 + value, ["shadow"], -ANY, above=value, alpha=0.4, breakOnMatch=True) for value in (EARTH, BRICK)]


def roll(seed, x, y, count):
    """LDtk's hash of a seed and a cell."""
    wrapped = lambda number: (int(number) + 2**31) % 2**32 - 2**31
    mixed = wrapped(seed + 374761393 * x + 668265263 * y)
    product = wrapped(float(mixed ^ mixed >> 13) * 1274126177.0)
    return (product ^ product >> 16) % count


def laid_tiles(rules, values, seed):
    """What LDtk stores for rules that use no more than these do."""

    def fits(rule, x, y, flip):
        for (dy, dx), entry in zip(product((-1, 0, 1), repeat=2), rule["pattern"]):
            value = values.get((x + (-dx if flip else dx), y + dy))
            if entry and (value is None or (value != 0 if abs(entry) == ANY else value == abs(entry)) != (entry > 0)):
                return False
        return True

    closed, tiles = set(), []
    for rule in rules:
        own, own_seed = [], seed + rule["uid"]
        for y, x in product(range(HEIGHT), range(WIDTH)):
            if (x, y) in closed or roll(own_seed, x, y, 100) >= rule["chance"] * 100:
                continue
            flips = [flip for flip in range(1 + rule["flipX"]) if fits(rule, x, y, flip)]
            for flip in flips[: 1 if rule["breakOnMatch"] else 2]:
                [tile] = rule["tileRectsIds"][roll(own_seed + flip, x, y, len(rule["tileRectsIds"]))]
                shift = rule["tileRandomXMin"] + roll(own_seed + flip, x, y, rule["tileRandomXMax"] - rule["tileRandomXMin"] + 1)
                place = [x * TILE + shift, y * TILE + rule["tileYOffset"]]
                own.append({"px": place, "src": [tile * TILE, 0], "f": flip, "t": tile, "d": [rule["uid"], x + y * WIDTH], "a": rule["alpha"]})
                if rule["breakOnMatch"] or OPAQUE[tile]:
                    closed.add((x, y))
        tiles = own + tiles
    return tiles


def layer_definition(uid, name, kind, rules=(), **others):
    group = {"uid": 10 * uid, "name": name, "active": True, "isOptional": False, "usesWizard": False, "requiredBiomeValues": [], "biomeRequirementMode": 0, "rules": rules}
    return {
        "__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": TILE, "displayOpacity": 1, "inactiveOpacity": 1,
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": True, "tilePivotX": 0, "tilePivotY": 0,
        "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [group] if rules else [], "tilesetDefUid": 9 if rules else None, **others,
    }  # fmt: skip


KINDS = [("earth", "#8a5a3a"), ("plank", "#d0a060"), ("brick", "#9a93a3")]
LAYERS = [
    layer_definition(1, "Things", "Entities"),
    layer_definition(2, "Solid", "IntGrid", SOLID_RULES, intGridValues=[{"value": value, "identifier": name, "color": code, "groupUid": 0} for value, (name, code) in enumerate(KINDS, 1)]),
    layer_definition(3, "Shadows", "AutoLayer", SHADOW_RULES, autoSourceLayerDefUid=2),
]
GEM = {"tilesetUid": 9, "x": NAMES.index("gem") * TILE, "y": 0, "w": TILE, "h": TILE}
ENTITIES = {"@": (5, "Start", None), "*": (6, "Gem", GEM)}


def level(place, name):
    letters = {(x, y): letter for y, row in enumerate(LEVELS[name].split()) for x, letter in enumerate(row)}
    values = {cell: {"#": EARTH, "=": PLANK, "B": BRICK}.get(letter, 0) for cell, letter in letters.items()}

    def entity(x, y, uid, kind, tile):
        return {"__identifier": kind, "__pivot": [0, 0], "__tile": tile, "iid": f"{name}-{x}-{y}", "defUid": uid, "px": [x * TILE, y * TILE], "width": TILE, "height": TILE, "fieldInstances": []}

    def instance(layer):
        seed, rules = 1000 * place + layer["uid"], [rule for group in layer["autoRuleGroups"] for rule in group["rules"]]
        things = [entity(*cell, *ENTITIES[letter]) for cell, letter in letters.items() if letter in ENTITIES]
        return {
            "__identifier": layer["identifier"], "__type": layer["type"], "__cWid": WIDTH, "__cHei": HEIGHT, "__gridSize": TILE,
            "__tilesetDefUid": layer["tilesetDefUid"], "layerDefUid": layer["uid"], "levelId": 20 + place, "seed": seed, "visible": True,
            "intGridCsv": list(values.values()) if layer["type"] == "IntGrid" else [], "autoLayerTiles": laid_tiles(rules, values, seed),
            "gridTiles": [], "optionalRules": [], "entityInstances": things if layer["type"] == "Entities" else [],
        }  # fmt: skip

    neighbours = [{"levelIid": f"level-{other}", "dir": "we"[at]} for at, other in enumerate(LEVELS) if other != name]
    return {
        "identifier": name, "iid": f"level-{name}", "uid": 20 + place, "worldX": place * WIDTH * TILE, "worldY": 0, "worldDepth": 0,
        "pxWid": WIDTH * TILE, "pxHei": HEIGHT * TILE, "__bgColor": "#8cc4e8", "__neighbours": neighbours,
        "fieldInstances": [], "layerInstances": [instance(layer) for layer in LAYERS],
    }  # fmt: skip


TILESET = {
    "identifier": "Tiles", "uid": 9, "relPath": "../images/tiles.png", "pxWid": len(NAMES) * TILE, "pxHei": TILE, "tileGridSize": TILE,
    "spacing": 0, "padding": 0, "cachedPixelData": {"opaqueTiles": "".join(str(int(flag)) for flag in OPAQUE)},
}  # fmt: skip
entities = [{"identifier": kind, "uid": uid, "width": TILE, "height": TILE, "tileRect": tile, "tileRenderMode": "FitInside"} for uid, kind, tile in ENTITIES.values()]
project = {
    "jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": TILE, "bgColor": "#8cc4e8", "nextUid": 1000,
    "defs": {"layers": LAYERS, "entities": entities, "tilesets": [TILESET], "enums": [], "externalEnums": [], "levelFields": []},
    "levels": [level(place, name) for place, name in enumerate(LEVELS)],
}  # fmt: skip

paints = list(PAINTERS.values())
write_png(f"{PROJECT}/images/tiles.png", len(NAMES) * TILE, TILE, lambda x, y: paints[x // TILE](x % TILE, y))
(ROOT / PROJECT / "maps").mkdir(exist_ok=True)
(ROOT / PROJECT / "maps/quarry.ldtk").write_text(json.dumps(project, separators=(",", ":")) + "\n")

MINER = """
    ..hhhh.. .hhhhhl. hhhhhhhh .sssks.. .ssssss. ..ssss.. .rrrrrr. srrbbrrs
    srbbbbrs .bbbbbb. .bbbbbb. .bb..bb. .bb..bb. .kkk.kkk
"""
write_png(f"{PROJECT}/images/miner.png", TILE, TILE, sketch(MINER, h="f2b632", l="fffbe0", s="e0a880", k="33262a", r="c8483c", b="3c5a8c"))
