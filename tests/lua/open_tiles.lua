-- Triggers and one-way tiles stop neither liquid nor light.
for _, material in ipairs({ "trigger", "one_way" }) do
    local map = new_map(1, 3)
    map:SetCell("solid", 0, 1, 2)
    map:FillRect("ground", 0, 0, 1, 3, 1)
    map:SetLiquid(0, 0, "water", 255)
    commit(map)
    local function light()
        map:ComputeLight(0, -1, 1, 4, { image = "dynamic:light", air_decay = 1, solid_decay = 0, margin = 0 })
        return pixels("dynamic:light"):sub(-8)
    end
    while map:StepLiquid().active > 0 do end
    expect(map:GetLiquidAmount(0, 0), 255)
    expect(light(), "000000ff")

    map:SetTileMaterial(2, { [material] = true })
    while map:StepLiquid().active > 0 do end
    expect(map:GetLiquidAmount(0, 2), 255)
    expect(light(), "ffffffff")
    expect(map:IsSolid(0, 1), material == "one_way")
end

-- A one-way tile holds on the side to which its top is turned.
local map = new_map(9, 9)
map:SetTileMaterial(2, { one_way = true })
for flips, side in pairs({ [""] = "up", h = "up", v = "down", hv = "down", d = "left", dv = "left", dh = "right", dhv = "right" }) do
    map:SetCell("solid", 4, 4, 2, { horizontal = flips:find("h") ~= nil, vertical = flips:find("v") ~= nil, diagonal = flips:find("d") ~= nil })
    commit(map)
    for from, way in pairs({ up = { 0, 1 }, down = { 0, -1 }, left = { 1, 0 }, right = { -1, 0 } }) do
        local dx, dy = way[1], way[2]
        local moved = map:MoveBox(4.5 - 3 * dx, 4.5 - 3 * dy, 0.5, 0.5, 6 * dx, 6 * dy)
        expect((moved.x - 4.5) * dx + (moved.y - 4.5) * dy, from == side and -0.75 or 3.0)
        expect(map:Raycast(4.5 - 3 * dx, 4.5 - 3 * dy, dx, dy, 6) ~= nil, from == side)
    end
end

-- Liquid that sleeps on one layer wakes when another is to hold it.
map = new_map(1, 3)
map:SetCell("solid", 0, 1, 1)
map:SetLiquid(0, 0, "water", 255)
while map:StepLiquid().active > 0 do end
while map:StepLiquid({ solid = "over" }).active > 0 do end
expect(map:GetLiquidAmount(0, 2), 255)
