-- Tiles are 4x4 pixels. The floor's top is at y = 5.
local SLOPE, PLATFORM, COIN, ICE = 2, 3, 4, 5
local map = new_map(40, 8)
map:SetTileShapes(SLOPE, { { points = { 0, 4, 4, 0, 4, 4 } } })
map:SetTileShapes(COIN, { { type = "ellipse", x = 1, y = 1, width = 2, height = 2 } })
map:SetTileMaterial(PLATFORM, { one_way = true })
map:SetTileMaterial(COIN, { trigger = true })
map:SetTileMaterial(ICE, { friction = 0.1, bounciness = 0.5 })
for x = 0, 39 do map:SetCell("solid", x, 5, 1) end
for _, tile in ipairs({ { 2, 4, COIN }, { 4, 4, SLOPE }, { 5, 4, ICE }, { 6, 3, 1 }, { 10, 2, PLATFORM } }) do
    map:SetCell("solid", table.unpack(tile))
end
commit(map)
expect(map:GetTileMaterial(PLATFORM).one_way, true)
expect(map:GetTileMaterial(1).friction, nil)
expect(map:GetFixtureCount(), 3) -- the floor in two chunks, and the block that touches it at a corner

local function near(x, y) return ("%.3f %.3f"):format(x, y) end
local moved = map:MoveBox(1, 4.5, 0.5, 1, 20, 0.1)
expect(near(moved.x, moved.y), "5.750 3.500")
expect(tostring(moved.wall.cell) .. tostring(moved.wall.normal), "(6, 3)(-1, 0)")
expect(moved.ground.friction, 0.1)
expect(#moved.triggers .. tostring(moved.triggers[1]), "1(2, 4)")
expect(moved.ceiling, nil)
expect(moved.stuck, false)
expect(map:MoveBox(5.5, 3.5, 0.5, 1, 1, 0, { step_height = 1 }).ground.cell.y, 3.0)
expect(map:MoveBox(3, 4.5, 0.5, 1, 5, 0, { max_slope = 30 }).wall.cell.x, 4.0)
expect(map:MoveBox(10.5, 0, 0.5, 1, 0, 9).ground.one_way, true)
expect(map:MoveBox(10.5, 0, 0.5, 1, 0, 9, { drop_through = true }).ground.cell.y, 5.0)

expect(#map:OverlapPoint(4.2, 4.2), 0)
expect(tostring(map:OverlapPoint(4.8, 4.8)[1].cell), "(4, 4)")
expect(#map:OverlapBox(1, 4.5, 0.5, 1), 0)
expect(map:OverlapBox(2.5, 4.5, 0.5, 1)[1].trigger, true)
expect(map:WouldBury("solid", 20, 4, 1, 20.25, 4.25, 0.4, 0.4), true)
expect(map:WouldBury("solid", 20, 4, SLOPE, 20.25, 4.25, 0.4, 0.4), false)
expect(map:WouldBury("solid", 20, 4, SLOPE, 20.25, 4.25, 0.4, 0.4, { vertical = true }), true)
expect(map:WouldBury("solid", 20, 4, PLATFORM, 20.25, 4.25, 0.4, 0.4), false)
expect(map:WouldBury("over", 20, 4, 1, 20.25, 4.25, 0.4, 0.4), false)

local hit = map:Raycast(0, 4.5, 1, 0, 20) -- through the coin
expect(near(hit.distance, hit.normal.y), "4.500 -0.707")
expect(map:Raycast(10.5, 0, 0, 1, 9).cell.y, 2.0)
expect(map:Raycast(10.5, 4, 0, -1, 9), nil)

local bow_tie = { { points = { 0, 0, 4, 4, 4, 0, 0, 4 } } }
refused("(id 2), collision shape 1: the polygon crosses", map.SetTileShapes, map, SLOPE, bow_tie)
refused("shapes[1].points: expected an x and a y", map.SetTileShapes, map, SLOPE, { { points = { 1 } } })
refused("shapes[1].w: a shape has", map.SetTileShapes, map, SLOPE, { { w = 1 } })
refused("tile id 65 is in no tileset", map.SetTileShapes, map, 65, {})
refused("friction must be a number from 0", map.SetTileMaterial, map, ICE, { friction = -1 })
refused("not both", map.SetTileMaterial, map, ICE, { one_way = true, trigger = true })
refused("found a box of 0.0 by 1.0", map.MoveBox, map, 1, 1, 0, 1, 0, 0)
refused("max_slope of 90.0", map.MoveBox, map, 1, 1, 1, 1, 0, 0, { max_slope = 90 })
refused('unknown option "step"', map.MoveBox, map, 1, 1, 1, 1, 0, 0, { step = 1 })
expect(#map:OverlapPoint(4.2, 4.2), 0)

map.enabled = false
commit(map)
expect(map:MoveBox(1, 4.5, 0.5, 1, 0, 2).y, 6.5)
expect(#map:OverlapPoint(1, 5.5), 0)
expect(map:Raycast(0, 4.5, 1, 0, 20), nil)
