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
