-- Fills the empty map: hills, caves, ores, pools and trees, and a camp with a lake in the middle.
-- Edits are queued, so GetCell cannot see them yet. The plan is kept in `rock` and written last.

local noise = require("lib.noise")

local CAMP_X, CAMP_Y = 500, 90 -- the ground under the miner's feet

local map, width, height
local surface -- the first row of ground in each column
local rock -- a terrain's name or "" for each cell, row by row

local function at(x, y) return y * width + x + 1 end

local function raise_hills()
    local broad, fine = noise.line(width, 64), noise.line(width, 13)
    for x = 0, width - 1 do
        local wildness = math.min(1, math.max(0, (math.abs(x - CAMP_X) - 28) / 30))
        surface[x] = CAMP_Y + math.floor(wildness * (broad[x] * 44 + fine[x] * 9 - 32) + 0.5)
    end
end

local function lay_rock()
    local tunnels, halls = noise.rows(width, 34, 19), noise.rows(width, 26, 13)
    local rough, veins = noise.rows(width, 5, 4), noise.rows(width, 4, 3)
    local rock, surface, abs = rock, surface, math.abs -- locals are quicker, and this runs for every cell
    for y = 0, height - 1 do
        local first, tunnel, hall, roughness, vein = at(0, y), tunnels(), halls(), rough(), veins()
        local ore = y > 230 and "gold" or y > 135 and "copper" or "coal"
        for x = 0, width - 1 do
            local depth, bump = y - surface[x], roughness[x] - 0.5
            local is_cave = depth > 7 and (abs(tunnel[x] + bump * 0.09 - 0.5) < 0.042 or hall[x] + bump * 0.2 > 0.8)
            if y >= height - 3 then
                rock[first + x] = "bedrock"
            elseif depth >= 0 and not is_cave then
                rock[first + x] = depth == 0 and "grass" or depth < 7 + bump * 8 and "dirt" or vein[x] > 0.86 and ore
                    or vein[x] < 0.09 and depth < 60 and abs(x - CAMP_X) > 30 and "sand" or "stone"
            else
                rock[first + x] = ""
            end
        end
    end
end

-- Calls `visit` for every cell of an oval.
local function oval(center_x, center_y, radius_x, radius_y, visit)
    for y = center_y - radius_y, center_y + radius_y do
        for x = center_x - radius_x, center_x + radius_x do
            if ((x - center_x) / (radius_x + 0.5)) ^ 2 + ((y - center_y) / (radius_y + 0.5)) ^ 2 <= 1 then visit(x, y) end
        end
    end
end

local function carve(x, y) rock[at(x, y)] = "" end

-- A bowl of liquid whose surface is on row `top`, in a lining that keeps it from leaking.
local function pool(center_x, top, radius, depth, kind, lining)
    oval(center_x, top, radius + 2, depth + 1, function(x, y)
        if y >= top then rock[at(x, y)] = lining end
    end)
    oval(center_x, top, radius, depth, function(x, y)
        if y >= top - 2 then carve(x, y) end
        if y >= top then map:SetLiquid(x, y, kind, 255) end
    end)
end

local function spill_oil(center_x, top, radius)
    for x = center_x - radius, center_x + radius do map:SetLiquid(x, top, "oil", 255) end
end

local function scatter_pools()
    for x = 30, width - 30, 28 do
        for y = 135, height - 30, 40 do
            if math.random() < 0.45 then
                local top, radius = y + math.random(-9, 9), math.random(5, 9)
                oval(x, top - 2, radius + 2, 4, carve)
                local kind = y > 240 and "lava" or math.random() < 0.15 and "honey" or "water"
                pool(x, top, radius, 3, kind, "stone")
                if kind == "water" and radius > 7 then spill_oil(x, top, radius) end
            end
        end
    end
end

-- A tower of water, whose pipe runs under the ground and rises into a basin with some oil in it.
local SPRING = {
    "    #~#",
    "    #~#",
    "    #~#",
    "    #~#",
    "    #~#",
    "#  ##~#",
    "#  ##~#",
    "#oo##~#",
    "##.##~#",
    "##.##~#",
    "##...~#",
    "#######",
}

local function build_spring(left, top)
    local liquids = { ["~"] = "water", o = "oil" }
    for row, line in ipairs(SPRING) do
        for column = 1, #line do
            local x, y, mark = left + column - 1, top + row - 1, line:sub(column, column)
            rock[at(x, y)] = mark == "#" and "brick" or ""
            if liquids[mark] then map:SetLiquid(x, y, liquids[mark], 255) end
        end
    end
end

-- A lake over a grotto with lava in it, and a shaft that leads down there.
local function build_camp()
    oval(CAMP_X + 6, CAMP_Y + 13, 30, 7, function(x, y)
        if rock[at(x, y)] == "" then rock[at(x, y)] = "stone" end
    end)
    oval(CAMP_X + 10, CAMP_Y + 13, 15, 3, carve)
    oval(CAMP_X - 6, CAMP_Y + 12, 9, 2, carve)
    for step = 0, 12 do oval(CAMP_X - 26 + step, CAMP_Y - 1 + step, 2, 2, carve) end
    pool(CAMP_X + 12, CAMP_Y, 8, 4, "water", "stone")
    pool(CAMP_X + 15, CAMP_Y + 16, 6, 2, "lava", "stone")
    build_spring(CAMP_X + 23, CAMP_Y - 8)
    -- The roof of the grotto has a pocket of sand, which caves in, and its floor a seam of gold.
    oval(CAMP_X - 5, CAMP_Y + 7, 2, 2, function(x, y) rock[at(x, y)] = "sand" end)
    oval(CAMP_X - 12, CAMP_Y + 17, 3, 1, function(x, y) rock[at(x, y)] = "gold" end)
    for _, lamp in ipairs({ { -3, -1, "torch" }, { -18, 7, "torch" }, { -9, 12, "blue_torch" }, { 1, 12, "green_torch" }, { 23, 12, "pink_torch" } }) do
        map:SetTerrain("decor", CAMP_X + lamp[1], CAMP_Y + lamp[2], lamp[3])
    end
end

local function plant_tree(x)
    local top = surface[x] - math.random(5, 9)
    map:FillLine("ground", x, top, x, surface[x] - 1, "trunk")
    oval(x, top - 1, math.random(2, 3), 2, function(leaf_x, leaf_y) map:SetTerrain("ground", leaf_x, leaf_y, "leaves") end)
end

local function grow_plants()
    local next_tree = 5
    for x = 0, width - 1 do
        local chance = math.random()
        if rock[at(x, surface[x])] == "grass" and math.abs(x - CAMP_X + 1) > 3 then
            if x >= next_tree then
                plant_tree(x)
                next_tree = x + math.random(8, 15)
            elseif chance < 0.6 then
                map:SetTerrain("decor", x, surface[x] - 1, chance < 0.18 and "flower" or "tuft")
            end
        end
        for y = surface[x] + 20, height - 2 do
            local cell = y * width + x + 1
            if rock[cell] == "" and rock[cell + width] ~= "" and math.random() < 0.05 and map:GetLiquid(x, y) == "" then
                map:SetTerrain("decor", x, y, y > 200 and "crystal" or "mushroom")
            end
        end
    end
end

-- The walls follow the hills near the surface, and are one block of stone from row `deep` down.
local function build_walls()
    local top, deep = math.min(table.unpack(surface, 0, width - 1)), math.max(table.unpack(surface, 0, width - 1)) + 8
    local walls = {}
    for y = top, deep - 1 do
        for x = 0, width - 1 do
            local depth = y - surface[x]
            local is_open = depth <= 1 or y < CAMP_Y + 5 and rock[at(x, y)] == "" and map:GetLiquid(x, y) ~= ""
            walls[at(x, y - top)] = is_open and "" or depth < 8 and "dirt_wall" or "stone_wall"
        end
    end
    map:SetTerrains("ground", 0, top, width, deep - top, walls, { skip_empty = true }) -- the trees stay
    map:FillRect("ground", 0, deep, width, height - deep, "stone_wall")
end

-- Returns where the miner starts.
return function(world)
    map, width, height, surface, rock = world.map, world.map.width, world.map.height, {}, {}
    math.randomseed(world.seed)
    raise_hills()
    lay_rock()
    scatter_pools()
    build_camp()
    grow_plants()
    build_walls()
    map:SetTerrains("solid", 0, 0, width, height, rock)
    surface, rock = nil, nil
    return Vector2(CAMP_X + 0.5, CAMP_Y - 0.8)
end
