-- The world's floor has its top at y = 9, and a wall stands on it at x = 20.
local world, lift = new_map(40, 10), new_map(4, 1)
world:FillRect("solid", 0, 9, 40, 1, 1)
world:FillRect("solid", 20, 0, 1, 9, 1)
lift:FillRect("solid", 0, 0, 4, 1, 1)
move_to(lift, 2, 6)
commit(world)
commit(lift)
local function near(moved) return ("%.3f %.3f"):format(moved.x, moved.y) end
local function move(box, dx, dy, platforms, rides)
    return world:MoveBox(box.x, box.y, 1, 1, dx, dy, { platforms = platforms, rides = rides })
end

-- It lands on another map, and rides it up, down and across, until a wall takes it off.
local all = { world, lift }
local box = move({ x = 3, y = 0 }, 0, 20, all)
expect(near(box), "3.000 5.500")
expect(box.ground.platform, 2)
for _, place in ipairs({ { 2, 3 }, { 5.5, 7 }, { 17.5, 6.25 } }) do
    move_to(lift, place[1], place[2])
    commit(lift)
    expect(near(lift:MoveBox(box.x, box.y, 1, 1, 0, 0.01)), near({ x = place[1] + 1, y = place[2] - 0.5 }))
    box = move(box, 0, 0.01, all)
    expect(near(box), near({ x = place[1] + 1, y = place[2] - 0.5 }))
    expect(near(move(box, 0, 0.01, all, false)), near(box))
end
move_to(lift, 19, 6.25)
commit(lift)
box = move(box, 0, 0.01, all)
expect(near(box), "19.500 5.750")
expect(box.wall.platform, nil)

-- A block carries, picks up and pushes at any speed.
local function block(x, y, dx, dy, one_way) return { { x = x, y = y, width = 2, height = 0.2, dx = dx, dy = dy, one_way = one_way } } end
expect(near(move({ x = 5, y = 4.4 }, 0.25, 0.01, block(8, 3, 3, -2))), "8.250 2.400")
expect(near(move({ x = 5, y = 4 }, 0, 0.01, block(5, 1, 0, -7, true))), "5.000 0.400")
expect(near(move({ x = 5, y = 4 }, 0, 0, block(5, 8, 0, 7, true))), "5.000 4.000")
local pushed = move({ x = 5, y = 8.5 }, 0, 0.01, block(9, 8.5, 8, 0))
expect(near(pushed), "10.500 8.500")
expect(pushed.wall.platform, 1)
expect(move({ x = 5, y = 0 }, 0, 20, block(5, 4, 0, 0, true)).ground.one_way, true)

lift:SetTileMaterial(1, { trigger = true })
commit(lift)
local found = move({ x = 19.5, y = 0 }, 0, 20, all).platform_triggers
expect(#found .. found[1].platform .. tostring(found[1].cell), "12(0, 0)")

refused("platforms[1]: a block needs x, y, width and height", move, box, 0, 0, { { x = 1 } })
refused("platforms[2]: a platform needs a size", move, box, 0, 0, { world, { x = 1, y = 1, width = 0, height = 1 } })

-- A long walk is not cut short.
local road = new_map(65000, 2)
road:FillRect("solid", 0, 1, 65000, 1, 1)
commit(road)
expect(near(road:MoveBox(0.5, 0.5, 1, 1, 64000, 0)), "64000.500 0.500")
