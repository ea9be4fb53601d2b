"""Plans the world of the caves demo: hills, caves, ores, pools and trees, and a camp with a lake in the middle."""

import math

WIDTH, HEIGHT = 1000, 400
CAMP_X, CAMP_Y = 500, 90  # the ground under the miner's feet
SEED = 7

# A tower of water, whose pipe runs under the ground and rises into a basin with some oil in it.
SPRING = """
    ....#~#
    ....#~#
    ....#~#
    ....#~#
    ....#~#
    #..##~#
    #..##~#
    #oo##~#
    ##.##~#
    ##.##~#
    ##...~#
    #######
""".split()
LAMPS = {(-3, -1): "torch", (-18, 7): "torch", (-9, 12): "blue_torch", (1, 12): "green_torch", (23, 12): "pink_torch"}


class Dice:
    """Random numbers by xoshiro256**, which are the same in every version of Python."""

    WORD = 2**64 - 1

    def __init__(self, seed):
        self.state = [seed, 0xFF, 0, 0]
        for _ in range(16):
            self.word()

    def word(self):
        turned = lambda bits, by: (bits << by | bits >> 64 - by) & self.WORD
        a, b, c, d = self.state
        self.state = [a ^ d ^ b, b ^ c ^ a, (c ^ a ^ b << 17) & self.WORD, turned(d ^ b, 45)]
        return turned(b * 5 & self.WORD, 7) * 9 & self.WORD

    def share(self):
        """A number in [0, 1)."""
        return (self.word() >> 11) / 2**53

    def between(self, least, most):
        while (roll := self.word() & 2 ** (most - least).bit_length() - 1) > most - least:
            pass
        return least + roll


def ease(share):
    return share * share * (3 - 2 * share)


def wave(dice, period):
    """A number in [0, 1] for each column. The numbers wander once in every `period` columns."""
    line, end = [], dice.share()
    for x in range(WIDTH + 1):
        if x % period == 0:
            start, end = end, dice.share()
        line.append(start + (end - start) * ease(x % period / period))
    return line


def waves(dice, period_x, period_y):
    """The rows of a plane of such numbers, one after the other."""

    def rows(end):
        while True:
            start, end = end, wave(dice, period_x)
            for y in range(period_y):
                share = ease(y / period_y)
                yield [above + (below - above) * share for above, below in zip(start, end)]

    return rows(wave(dice, period_x))


def oval(center_x, center_y, radius_x, radius_y):
    for y in range(center_y - radius_y, center_y + radius_y + 1):
        for x in range(center_x - radius_x, center_x + radius_x + 1):
            if ((x - center_x) / (radius_x + 0.5)) ** 2 + ((y - center_y) / (radius_y + 0.5)) ** 2 <= 1:
                yield x, y


class World:
    """Each of `ground`, `decor`, `solid` and `liquids` gives the name of the terrain in a cell, or None."""

    def __init__(self):
        self.dice, self.ground, self.decor, self.solid, self.liquids = Dice(SEED), {}, {}, {}, {}
        self.raise_hills()
        self.lay_rock()
        self.scatter_pools()
        self.build_camp()
        self.grow_plants()
        self.build_walls()

    def fill(self, cells, terrain):
        self.solid.update((cell, terrain) for cell in cells)

    def raise_hills(self):
        broad, fine = wave(self.dice, 64), wave(self.dice, 13)
        wildness = lambda x: min(1, max(0, (abs(x - CAMP_X) - 28) / 30))
        # The first row of ground in each column.
        self.surface = [CAMP_Y + math.floor(wildness(x) * (broad[x] * 44 + fine[x] * 9 - 32) + 0.5) for x in range(WIDTH)]

    def lay_rock(self):
        planes = [waves(self.dice, *periods) for periods in [(34, 19), (26, 13), (5, 4), (4, 3)]]
        for y, tunnel, hall, roughness, vein in zip(range(HEIGHT), *planes):
            ore = "gold" if y > 230 else "copper" if y > 135 else "coal"
            for x in range(WIDTH):
                depth, bump = y - self.surface[x], roughness[x] - 0.5
                is_cave = depth > 7 and (abs(tunnel[x] + bump * 0.09 - 0.5) < 0.042 or hall[x] + bump * 0.2 > 0.8)
                is_sand = vein[x] < 0.09 and depth < 60 and abs(x - CAMP_X) > 30
                if y >= HEIGHT - 3:
                    self.solid[x, y] = "bedrock"
                elif depth >= 0 and not is_cave:
                    deep = ore if vein[x] > 0.86 else "sand" if is_sand else "stone"
                    self.solid[x, y] = "grass" if depth == 0 else "dirt" if depth < 7 + bump * 8 else deep

    def pool(self, center_x, top, radius, depth, kind):
        """A bowl of liquid whose surface is on row `top`, in a lining of stone that keeps it from leaking."""
        self.fill(((x, y) for x, y in oval(center_x, top, radius + 2, depth + 1) if y >= top), "stone")
        self.fill(((x, y) for x, y in oval(center_x, top, radius, depth) if y >= top - 2), None)
        self.liquids.update(((x, y), kind) for x, y in oval(center_x, top, radius, depth) if y >= top)

    def scatter_pools(self):
        for x in range(30, WIDTH - 29, 28):
            for y in range(135, HEIGHT - 29, 40):
                if self.dice.share() < 0.45:
                    top, radius = y + self.dice.between(-9, 9), self.dice.between(5, 9)
                    self.fill(oval(x, top - 2, radius + 2, 4), None)
                    kind = "lava" if y > 240 else "honey" if self.dice.share() < 0.15 else "water"
                    self.pool(x, top, radius, 3, kind)
                    if kind == "water" and radius > 7:
                        self.liquids.update(((x + dx, top), "oil") for dx in range(-radius, radius + 1))

    def build_camp(self):
        """A lake over a grotto with lava in it, and a shaft that leads down there."""
        self.fill([cell for cell in oval(CAMP_X + 6, CAMP_Y + 13, 30, 7) if not self.solid.get(cell)], "stone")
        self.fill(oval(CAMP_X + 10, CAMP_Y + 13, 15, 3), None)
        self.fill(oval(CAMP_X - 6, CAMP_Y + 12, 9, 2), None)
        for step in range(13):
            self.fill(oval(CAMP_X - 26 + step, CAMP_Y - 1 + step, 2, 2), None)
        self.pool(CAMP_X + 12, CAMP_Y, 8, 4, "water")
        self.pool(CAMP_X + 15, CAMP_Y + 16, 6, 2, "lava")
        for y, line in enumerate(SPRING, CAMP_Y - 8):
            for x, mark in enumerate(line, CAMP_X + 23):
                self.solid[x, y] = "brick" if mark == "#" else None
                self.liquids[x, y] = {"~": "water", "o": "oil"}.get(mark)
        # The roof of the grotto has a pocket of sand, which caves in, and its floor a seam of gold.
        self.fill(oval(CAMP_X - 5, CAMP_Y + 7, 2, 2), "sand")
        self.fill(oval(CAMP_X - 12, CAMP_Y + 17, 3, 1), "gold")
        self.decor.update(((CAMP_X + dx, CAMP_Y + dy), lamp) for (dx, dy), lamp in LAMPS.items())

    def plant_tree(self, x):
        top = self.surface[x] - self.dice.between(5, 9)
        self.ground.update(((x, y), "trunk") for y in range(top, self.surface[x]))
        self.ground.update((cell, "leaves") for cell in oval(x, top - 1, self.dice.between(2, 3), 2))

    def grow_plants(self):
        next_tree = 5
        for x, surface in enumerate(self.surface):
            chance = self.dice.share()
            if self.solid.get((x, surface)) == "grass" and abs(x - CAMP_X + 1) > 3:
                if x >= next_tree:
                    self.plant_tree(x)
                    next_tree = x + self.dice.between(8, 15)
                elif chance < 0.6:
                    self.decor[x, surface - 1] = "flower" if chance < 0.18 else "tuft"
            for y in range(surface + 20, HEIGHT - 1):
                is_floor = not self.solid.get((x, y)) and self.solid.get((x, y + 1))
                if is_floor and self.dice.share() < 0.05 and not self.liquids.get((x, y)):
                    self.decor[x, y] = "crystal" if y > 200 else "mushroom"

    def build_walls(self):
        for x, surface in enumerate(self.surface):
            for y in range(surface + 2, HEIGHT):
                is_in_lake = y < CAMP_Y + 5 and not self.solid.get((x, y)) and self.liquids.get((x, y))
                if not is_in_lake:
                    self.ground[x, y] = "dirt_wall" if y - surface < 8 else "stone_wall"
