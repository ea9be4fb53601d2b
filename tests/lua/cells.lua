local map = new_map(64, 4)
expect({ map.width, map.height, map.cell_size, map.revision }, "64 4 1.0 0")
expect(map:GetLayerNames(), "ground solid over")
refused("read-only", function() map.width = 3 end)
refused("true or false", function() map.enabled = 1 end)

expect(map:WorldToCell(-0.001, 3.5).x, -1.0)
expect(map:GetCellCenter(-1, 100).y, 100.5)
expect(map:InBounds(63, 3) and not map:InBounds(64, 3) and not map:InBounds(0, -1), true)
refused("does not fit", map.WorldToCell, map, 1e12, 0)
refused("finite", map.WorldToCell, map, 0 / 0, 0)

-- The last write wins, and going back to the committed id cancels.
expect(map:SetCell("over", 1.0, 1, 5.0), true)
expect(map:SetCell("over", 1, 1, 5), false)
expect(map:SetCell("over", 1, 1, 0), true)
expect(map:SetCell("over", 64, 1, 5), false)
expect(commit(map), false)

for x = 0, 63 do map:SetCell("solid", x, 2, x + 1) end
expect(map:GetCell("solid", 0, 2), 0)
for _, bad in ipairs({ { "roof", 0, 0, 1 }, { 1, 0, 0, 1 } }) do refused("layer", map.SetCell, map, table.unpack(bad)) end
for _, x in ipairs({ 1.2, "1", math.huge, 2 ^ 31, {} }) do refused("SetCell: x:", map.SetCell, map, "solid", x, 2, 1) end
for _, id in ipairs({ -1, 65, 1.5, "1" }) do
    refused("SetCell: id:", map.SetCell, map, "solid", 0, 2, id)
    refused("SetCell: id:", map.SetCell, map, "solid", -5, 2, id)
end
commit(map)
expect({ map:GetRevision(), map:GetCell("solid", 0, 2), map:GetFixtureCount() }, "1 1 2")
expect(map:GetCell("solid", 0, 4), nil)

expect(map:GetCells("solid", 31, 1, 2, 2), "0 0 32 33")
expect(map:GetCells("solid", 3, 1, 0, 2), "")
refused("not wholly inside", map.GetCells, map, "solid", 63, 0, 2, 1)
refused("width", map.GetCells, map, "solid", 0, 0, -1, 1)

map:SetCell("solid", 0, 0, 1)
-- One Vector2 stands for two numbers, and for nothing else.
local center = map:GetCellCenter(Vector2(3, 2))
local cell = map:WorldToCell(center)
assert(cell == Vector2(3, 2) and map:GetCell("ground", cell) == map:GetCell("ground", 3, 2))
assert(#map:GetCells("ground", cell, 3, 1) == 3 and #map:GetCells("ground", 3, 2, Vector2(3, 1)) == 3)
assert(map:GetCells("ground", cell, Vector2(2, 1))[2] == map:GetCell("ground", 4, 2))
assert(not pcall(map.GetCell, map, "ground", center))
assert(not pcall(map.SetCell, map, "ground", 3, Vector2(2, 1)))

map:OnDestroy()
commit(map)
expect({ map.revision, map.width, map:GetFixtureCount() }, "1 64 0")
expect(map:GetCell("solid", 0, 2), nil)
expect(map:SetCell("solid", 0, 0, 1), false)
