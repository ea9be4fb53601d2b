local function settle(map) while commit(map) do end end

-- Snapshots and deltas.
local map, peer = new_map(40, 40), new_map(40, 40)
local start, hash = map:Snapshot(), map:GetHash()
map:SetCell("solid", 33, 2, 60)
map:SetLiquid(1, 1, "water", 9)
map:RevealMap(5, 5, 1)
peer:ApplyDelta(map:GetDelta(start))
expect({ peer:GetCell("solid", 33, 2), peer:GetLiquid(1, 1), peer:GetHash() }, "60 water " .. map:GetHash())
refused("ApplyDelta: the delta cannot be applied: it starts from the state " .. hash, peer.ApplyDelta, peer, map:GetDelta(start))
refused("cut short", peer.ApplyDelta, peer, map:GetDelta():sub(1, -2))
refused("Restore: snapshot: found 7, expected a snapshot", map.Restore, map, 7)
local edited = map:Snapshot()
commit(map)
map:Restore(start)
expect({ map:GetCell("solid", 33, 2), map:GetHash() }, "0 " .. hash)
peer:ApplyDelta(map:GetDelta(edited, start))
expect(peer:GetHash(), hash)

-- Saves, and the game's own data.
expect(map:Load(), false)
expect(map:GetSavedData(), nil)
map:SetCell("solid", 1, 1, 61)
map:Save({ name = "a\0b", bag = { 3, 1.0, true, false }, [2.5] = math.mininteger })
map:SetCell("solid", 1, 1, 62)
commit(map)
expect(map:Load(), true)
local data = map:GetSavedData()
expect({ map:GetCell("solid", 1, 1), data.name, data.bag[1], data.bag[2], data[2.5] }, "61 a\0b 3 1.0 " .. math.mininteger)
assert(data.bag[3] == true and data.bag[4] == false)
data.self = data
refused("nested more than 32 deep", map.Save, map, data)
refused("Save: data: found a function", map.Save, map, { print })
expect(map:GetSavedData().self, nil)

-- A generator.
local function hills(chunk)
    for x = chunk.x, chunk.x + chunk.size - 1 do
        for y = math.max(chunk.y, math.floor(chunk:Noise(x, 0, 16) * 8)), chunk.y + chunk.size - 1 do
            chunk:SetTerrain("solid", x, y, "t0")
        end
        chunk:SetCell("over", x, -3, 49 + math.floor(chunk:Random(x, 0, 1) * 4))
        chunk:SetValue("over", x, -3, chunk.seed)
        chunk:SetLiquid(x, -9, "honey", 4)
    end
end
local function endless(seed)
    local world = new_map(1, 1)
    world:MakeEndless({ generator = hills, seed = seed })
    return world
end
local world, far = endless(5), 1000000000
expect(world:GetCell("solid", 0, 20), nil)
world:WaitFor(far, 0)
assert(world:IsLoaded(far - 32, -32, 96, 96) and not world:IsLoaded(far - 33, 0) and map:IsLoaded(0, 0))
expect({ world:GetCell("solid", far, 31), world:GetValue("over", far, -3), world:GetLiquid(far, -9), world:GetSeed() }, "16 5 honey 5")
local untouched = world:Snapshot()
world:SetTerrain("solid", far, 20, "")
world:RevealMap(far, 20, 0)
world:SetViewer("scout", 0, 0, 10, 10)
settle(world)
assert(world:IsLoaded(0, 0) and not world:IsLoaded(far, 20))
world:ComputeMap(far, 20, 2, 1, { image = "dynamic:map", fog = { 1, 1, 1 }, cave = { 2, 2, 2 } })
expect(pixels("dynamic:map"), "020202ff 010101ff")

local joiner = endless(5)
joiner:ApplyDelta(world:GetDelta())
joiner:WaitFor(far, 20)
expect({ joiner:GetCell("solid", far, 20), joiner:GetHash() }, "0 " .. world:GetHash())
refused("another seed", joiner.ApplyDelta, endless(6), world:GetDelta())
refused("of another world", joiner.Restore, joiner, untouched)
world:Save("dug")
world:Restore(untouched)
expect(world:GetTerrain("solid", far, 20), "t0")
expect(world:Load(), true)
expect({ world:GetSavedData(), world:GetHash() }, "dug " .. joiner:GetHash())
assert(world:RemoveViewer("scout") and not world:RemoveViewer("scout"))

-- Prefabs, cut from the map's own cells.
local function blocks(options)
    local sheet = new_map(36, 10)
    sheet:SetCell("over", 0, 0, 50)
    sheet:SetCell("over", 18, 0, 51)
    sheet:MakeEndless(options)
    sheet:WaitFor(-36, -10, 72, 20)
    return { sheet:GetCell("over", -36, -10), sheet:GetCell("over", -18, -10), sheet:GetCell("over", -17, -10) }
end
expect(blocks(), "50 51 0")
expect(blocks({ prefabs = { { x = 0, y = 0, width = 18, height = 10, weight = 0 }, { x = 18, y = 0, width = 18, height = 10 } } }), "51 51 0")

-- Mistakes.
refused("prefabs[1].height: found nil", blocks, { prefabs = { { x = 0, y = 0, width = 18 } } })
refused("not both", blocks, { prefabs = {}, generator = hills })
refused("the second must be wider", blocks, { load_margin = 9, keep_margin = 9 })
refused("endless already", world.MakeEndless, world)
refused("call MakeEndless first", map.SetViewer, map, "scout", 0, 0, 1, 1)
refused("WaitFor: cannot generate chunk (", blocks, { generator = function() error("no luck") end })
refused("chunk:SetCell: unknown layer", blocks, { generator = function(chunk) chunk:SetCell("sky", 0, 0, 1) end })
local nosy = new_map(1, 1)
nosy:MakeEndless({ generator = function() nosy:GetCell("solid", 0, 0) end })
refused("a generator cannot use its map", nosy.WaitFor, nosy, 0, 0)
expect(nosy:IsLoaded(0, 0), false)
