"""Grass, rock and leaves as seen from above, for the demos that have them."""

import math

from pixels import CLEAR, DOWN, TILE, color, depth, noise, shade, sketch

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


def flowers(petal):
    return sketch(".p...... pyp..... .p....p. .g...pyp ......p. ......g. ........ ........", p=petal, y="ffd84d", g="2f6b35")
