-- What the terrains of maps/world.tmx mean to the game.

local things = {}

-- On the minimap, and as debris.
things.colors = {
    grass = { 88, 194, 74 }, dirt = { 150, 100, 60 }, sand = { 226, 204, 138 }, stone = { 139, 141, 153 },
    coal = { 60, 60, 70 }, copper = { 217, 119, 60 }, gold = { 242, 200, 60 }, obsidian = { 95, 65, 145 },
    bedrock = { 40, 40, 48 }, planks = { 194, 145, 79 }, brick = { 181, 82, 63 }, leaves = { 63, 154, 69 },
    trunk = { 128, 88, 58 }, dirt_wall = { 70, 48, 30 }, stone_wall = { 54, 55, 62 },
}

things.liquids = {
    { name = "water", color = { 45, 125, 235, 170 }, nature = { pressure = true, decay = { 0.82, 0.88, 0.91 } } },
    { name = "lava", color = { 255, 110, 25, 245 }, nature = { glow = { 1.15, 0.7, 0.35 } } },
    { name = "honey", color = { 235, 170, 40, 215 }, nature = {} },
    { name = "oil", color = { 70, 45, 80, 235 }, nature = { density = 0.8, interval = 2, decay = 0.7 } },
}

-- Each liquid has a terrain of the same name, with which it is painted on the layer "liquids".
things.liquid_colors, things.liquid_of_terrain = {}, {}
for _, liquid in ipairs(things.liquids) do
    things.liquid_colors[liquid.name], things.liquid_of_terrain[liquid.name] = liquid.color, liquid.name
end

-- The light that a decoration or an ore gives.
things.glow = {
    torch = { 1.35, 1.0, 0.6 }, blue_torch = { 0.4, 0.75, 1.4 }, green_torch = { 0.4, 1.3, 0.55 },
    pink_torch = { 1.35, 0.45, 1.15 }, mushroom = { 0.2, 0.65, 0.85 }, crystal = { 0.65, 0.35, 0.95 },
    gold = { 0.95, 0.75, 0.25 },
}

things.ores = { "coal", "copper", "gold" }

-- What the keys 1 to 9 select. Their pictures are in images/items.png, in this order.
things.hotbar = {
    { name = "torch", kind = "decor" }, { name = "blue_torch", kind = "decor" },
    { name = "green_torch", kind = "decor" }, { name = "pink_torch", kind = "decor" },
    { name = "planks", kind = "block" }, { name = "brick", kind = "block" }, { name = "stone", kind = "block" },
    { name = "water", kind = "liquid" }, { name = "lava", kind = "liquid" },
}

return things
