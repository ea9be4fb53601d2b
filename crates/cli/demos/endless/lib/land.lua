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
    if math.abs(x) < 4 and math.abs(y) < 4 then return nil end -- the clearing where a game starts
    local height = chunk:Noise(x, y, 6, 2)
    if height > 0.74 then return wetness > 0.5 and "thicket" or "rock" end
    if height < 0.3 and chunk:Random(x, y, 3) < 0.025 then return "crate" end
end

-- It may depend on nothing but the chunk: the same one is asked for again on the way back.
function land.generate(chunk)
    local left, top, last = chunk.x, chunk.y, chunk.size - 1
    for y = top, top + last do
        for x = left, left + last do
            local wetness = chunk:Noise(x, y, 19, 1)
            chunk:SetTerrain("ground", x, y, wetness < 0.27 and "sand" or wetness > 0.68 and "moor" or "grass")
            local name = obstacle(chunk, x, y, wetness)
            if name then chunk:SetTerrain("solid", x, y, name) end
        end
    end
end

return land
