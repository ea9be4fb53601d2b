-- What the world is made of, and where.

local land = {}

-- How many ticks of pushing break each obstacle, and what it leaves.
land.obstacles = {
    thicket = { strength = 5, remains = "twigs" },
    crate = { strength = 8, remains = "splinters", gems = 2 },
    rock = { strength = 12, remains = "rubble" },
}

land.colors = {
    grass = { 79, 154, 75 }, sand = { 210, 189, 130 }, moor = { 60, 127, 82 },
    rock = { 143, 150, 163 }, thicket = { 31, 82, 48 }, crate = { 200, 147, 78 },
}

local function obstacle(chunk, x, y, wetness)
    local height = chunk:Noise(x, y, 6, 2)
    if height > 0.74 then return wetness > 0.5 and "thicket" or "rock" end
    if height < 0.3 and chunk:Random(x, y, 3) < 0.025 then return "crate" end
end

local function grow_wilds(chunk, x, y)
    local wetness = chunk:Noise(x, y, 19, 1)
    chunk:SetTerrain("ground", x, y, wetness < 0.27 and "sand" or wetness > 0.68 and "moor" or "grass")
    local name = obstacle(chunk, x, y, wetness)
    if name then chunk:SetTerrain("solid", x, y, name) end
end

-- The home area is what maps/world.tilemap.json has. Where its ground is erased, the wilds show through.
local function lay_home(chunk, home, layers, x, y)
    if home:GetCell("ground", x, y) == 0 then grow_wilds(chunk, x, y) end
    for _, layer in ipairs(layers) do
        local tile = home:GetCell(layer, x, y)
        if tile ~= 0 then chunk:SetCell(layer, x, y, tile) end
    end
end

-- It may depend on nothing that changes in play: the same chunk is asked for again on the way back.
function land.generate(chunk, home)
    local left, top, last = chunk.x, chunk.y, chunk.size - 1
    local width, height, layers = home.width, home.height, home:GetLayerNames()
    for y = top, top + last do
        for x = left, left + last do
            local is_home = x >= 0 and x < width and y >= 0 and y < height
            if is_home then lay_home(chunk, home, layers, x, y) else grow_wilds(chunk, x, y) end
        end
    end
end

return land
