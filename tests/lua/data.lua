local map = new_map(40, 8)

-- Each type, its default and its range.
for type, case in pairs({
    bool = { false, true, 1 }, u8 = { 0, 255, 256 }, u16 = { 0, 65535, -1 }, u32 = { 0, 4294967295, 0.5 },
    i32 = { 0, -2147483648, 2147483648 }, f32 = { 0.0, 0.25, 1e39 },
}) do
    local default, fitting, unfit = table.unpack(case)
    map:DefineData(type, { type = type })
    expect(map:GetData(type, 1, 1), default)
    expect(map:SetData(type, 1, 1, fitting), true)
    refused("SetData: value: found", map.SetData, map, type, 1, 1, unfit)
    expect(map:GetData(type, 1, 1), fitting)
end

-- Two hits in one tick add up.
map:DefineData("health", { type = "u8", default = 100 })
map:DefineData("health", { type = "u8", default = 100 })
for _ = 1, 2 do map:SetData("health", 33, 2, map:GetData("health", 33, 2) - 30) end
expect(map:GetData("health", 33, 2), 40)
expect(map:GetData("health", 40, 2), nil)
expect(map:SetData("health", 40, 2, 1), false)
refused('unknown data "helth"', map.GetData, map, "helth", 0, 0)
refused("defined already", map.DefineData, map, "health", { type = "u16" })
refused("DefineData: type: found nil", map.DefineData, map, "age")
refused("DefineData: default: found 300", map.DefineData, map, "age", { type = "u8", default = 300 })

-- Rectangles.
expect(map:FillData("health", 38, 0, 9, 1, 5), 2)
expect(map:SetDataCells("health", 37, 0, 2, 1, { 4, 5 }), 1)
refused("values[2]: found -1", map.SetDataCells, map, "health", 37, 0, 2, 1, { 9, -1 })
expect(map:GetDataCells("health", 36, 0, 5, 1), "100 4 5 5 100")
refused("at most", map.GetDataCells, map, "health", 0, 0, 1 << 20, 1 << 20)

-- Watchers.
local function changes(watcher)
    local list, must_reread = watcher:Changes()
    for index, change in ipairs(list) do list[index] = ("%s:%s:%d,%d"):format(change.kind, change.name, change.x, change.y) end
    table.sort(list)
    return must_reread and "reread" or list
end
local quick, slow, before = map:Watch(), map:Watch(), map:Snapshot()
map:SetCell("solid", 1, 2, 60)
map:SetValue("over", 3, 4, 7)
map:SetLiquid(5, 6, "water", 9)
expect(changes(quick), "liquid:nil:5,6")
commit(map)
map:RevealMap(7, 7, 0)
for health = 1, 2 do map:SetData("health", 9, 0, health) end
local all = "data:health:9,0 fog:nil:7,7 liquid:nil:5,6 tile:solid:1,2 value:over:3,4"
expect(changes(slow), all)
expect(changes(slow), "")
map:Restore(before)
expect(changes(slow), all)
expect(changes(quick), all)

-- A generator's chunk.
map:MakeEndless({ generator = function(chunk)
    chunk:FillData("health", 0, 0, 64, 1, 50)
    chunk:SetDataCells("health", 1, 0, 2, 1, { 1, 2 })
    chunk:SetData("health", 3, 0, (chunk:GetData("health", 2, 0) or 0) + chunk:GetDataCells("health", 1, 0, 1, 1)[1])
end })
expect(changes(slow), "reread")
map:WaitFor(0, 0)
expect(map:GetDataCells("health", 0, 0, 5, 1), "50 1 2 3 50")
expect(#changes(slow), 64)
map:WaitFor(0, 0, 300, 300)
map:FillData("health", 0, 0, 300, 300, 7)
expect(changes(slow), "reread")

map:OnDestroy()
expect(map:GetData("health", 0, 0), nil)
refused("GetDataCells: the map has no resource, or was removed", map.GetDataCells, map, "health", 0, 0, 1, 1)
