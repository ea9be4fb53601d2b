-- A tile of t0 is 1 + its mask, and one of t1 is 17 + its mask.
local map = new_map(40, 5)
expect(map:SetTerrain("solid", 31, 2, "t0"), true)
expect(map:SetTerrain("solid", 31, 2, "t0"), false)
map:SetTerrain("solid", 32, 2, "t1") -- across a chunk border, beside an edit that is still queued
map:SetTerrain("solid", 33, 2, "t1")
map:SetTerrain("over", 0, 0, "t1")
expect(map:GetTerrain("solid", 31, 2), "")
commit(map)
expect(map:GetCells("solid", 31, 2, 3, 1), "3 19 25")
expect(map:GetCell("over", 0, 0), 17 + 1 + 8) -- the outside joins
expect(map:GetTerrain("solid", 32, 2), "t1")
expect(map:GetTerrain("solid", -1, 2), nil)

expect(map:SetTerrain("solid", 32, 2, ""), true)
expect(map:SetTerrain("solid", 40, 2, "t0"), false)
refused('unknown terrain "mud"', map.SetTerrain, map, "solid", 40, 2, "mud")
commit(map)
expect(map:GetCells("solid", 31, 2, 3, 1), "1 0 17")

-- Terrains of a script's own. The blob set has a tile for a lone cell, the middle, and the top edge.
map = new_map(9, 9)
local frames = {}
for frame = 1, 47 do frames[frame] = {} end
frames[1], frames[25], frames[47] = 50, 51, { 52 }
map:DefineTerrain("rock", { frames = frames, connect = "same" })
map:DefineTerrain("vine", { frames = { 60, 60, 60, 60, 61, 62, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60 } })
expect(map:GetTerrainNames(), "t0 t1 t2 rock vine")
expect(map:FillRect("solid", 1, 1, 3, 3, "rock"), 9)
expect(map:FillLine("solid", 7, 3, 7, 1, "vine"), 3)
map:SetTerrain("solid", 5, 5, "rock")
commit(map)
expect(map:GetCells("solid", 2, 1, 1, 2), "51 52")
expect(map:GetCell("solid", 5, 5), 50)
expect(map:GetCells("solid", 7, 1, 1, 3), "61 62 60")
refused("a second terrain", map.DefineTerrain, map, "rock", { frames = frames })
refused('mask 0: found tile 50, which belongs to terrain "rock"', map.DefineTerrain, map, "ore", { frames = frames })
refused("found 2 frames, expected 16 or 47", map.DefineTerrain, map, "ore", { frames = { 55, 56 } })
refused("frames[2][1]: tile id 65", map.DefineTerrain, map, "ore", { frames = { 55, { 65 } } })
refused('"any" or "same"', map.DefineTerrain, map, "ore", { frames = frames, connect = "all" })

-- Arrays.
map = new_map(40, 5)
expect(map:SetCells("solid", 31, 1, 2, 2, { 1, 1.0, 0, 60 }), 3)
expect(map:GetCell("solid", 31, 1), 0)
commit(map)
expect(map:GetCells("solid", 31, 1, 2, 2), "1 1 0 60")
expect(map:Reframe("solid", 0, 0, 99, 99), 2)
expect(map:SetCells("solid", 31, 2, 2, 1, { 61, 0 }, { skip_empty = true, reframe = true }), 2)
expect(map:SetTerrains("over", 38, 2, 3, 1, { "t1", "t1", "t0" }), 2) -- the last is outside
commit(map)
expect(map:GetCells("solid", 31, 1, 2, 2), "7 13 61 60")
expect(map:GetCells("over", 38, 2, 2, 1), "19 27")
refused("found 3 items, but 2x2 cells need 4", map.SetCells, map, "solid", 0, 0, 2, 2, { 1, 2, 3 })
refused("ids[3]: tile id 65", map.SetCells, map, "solid", 0, 0, 3, 1, { 1, 2, 65 })
refused('ids[2]: found the string "1"', map.SetCells, map, "solid", 0, 0, 2, 1, { 1, "1" })
refused("without holes", map.SetCells, map, "solid", 0, 0, 3, 1, { 1, nil, 1 })
refused("named keys", map.SetCells, map, "solid", 0, 0, 1, 1, { 1, more = 1 })
refused('names[2]: unknown terrain "mud"', map.SetTerrains, map, "solid", 0, 0, 2, 1, { "t0", "mud" })
refused('unknown option "skip"', map.SetCells, map, "solid", 0, 0, 1, 1, { 1 }, { skip = true })
refused("a tile's id or a terrain's name", map.FillRect, map, "solid", 0, 0, 1, 1)
refused("radius", map.FillCircle, map, "solid", 0, 0, 1025, 1)
refused("y2", map.FillLine, map, "solid", 0, 0, 1, 1.5, 1)
refused("more than 9 cells", map.FloodFill, map, "solid", 0, 0, 1, 9)
refused("clip.tiles", map.Paste, map, "solid", 0, 0, { width = 1, height = 1 })
refused("at most 4194304", map.Copy, map, "solid", 0, 0, 99999, 99999)
expect(commit(map), false)

-- Shapes, and a flood that a slanted line holds back.
map = new_map(9, 9)
expect(map:FillCircle("over", 4, 4, 2, 60), 13)
expect(map:FillLine("solid", 0, 0, 8, 8, 60), 17)
expect(map:FloodFill("solid", 8, 0, "t0") + map:FloodFill("solid", 0, 8, 61, 99), 81 - 17)
expect(map:FillRect("solid", -9, -9, 1 << 30, 1 << 30, ""), 81)

-- Clips.
local flipped = 1 << 31 | 7
expect(map:Paste("ground", 1, 1, { width = 2, height = 1, tiles = { flipped, 8 }, values = { 0, 5 } }), 2)
local clip = map:Copy("ground", -1, 1, 4, 1)
expect(clip.tiles, "0 0 " .. flipped .. " 8")
expect(clip.values, "0 0 0 5")
map:FillRect("solid", 0, 0, 9, 1, 60)
expect(map:Paste("solid", 0, 0, clip, { skip_empty = true }), 2)
commit(map)
expect(map:GetCells("solid", 0, 0, 5, 1), "60 60 7 8 60")

map:OnDestroy()
expect(map:FillRect("solid", 0, 0, 9, 9, "mud"), 0)
refused("no resource", map.Copy, map, "solid", 0, 0, 1, 1)
