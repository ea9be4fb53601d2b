local function settle(map)
    for _ = 1, 2000 do
        if map:StepLiquid().active == 0 then return commit(map) end
    end
    error("it never rests")
end

do -- Oil floats, and text names it.
    local map = new_map(1, 3)
    expect(map:DefineLiquid("oil", { density = 0.8 }), 4)
    expect(map:DefineLiquid("water", { interval = 2 }), 1)
    map:SetLiquid(0, 2, "oil", 255)
    map:SetLiquid(0, 0, "water", 255)
    settle(map)
    expect({ map:GetLiquid(0, 1), map:GetLiquid(0, 2) }, "oil water")
    expect(map:SaveLiquid(), "oil;1:0,1:1279,1:511")

    local other = new_map(1, 3)
    other:DefineLiquid("acid")
    other:LoadLiquid(map:SaveLiquid())
    expect({ other:GetLiquid(0, 1), other:DefineLiquid("oil"), other:GetHash() }, "oil 5 " .. map:GetHash())

    local box = map:GetSubmerged(0.5, 1, 1, 2)
    expect({ box.share, box.kind, box.density, box.flow_x, box.flow_y }, "0.5 oil 0.8 0.0 0.0")
    refused("above 0", map.GetSubmerged, map, 0, 0, 0, 1)
    refused("density of 0", map.DefineLiquid, map, "oil", { density = 0 })
    refused("found the name", map.DefineLiquid, map, "a,b")
    refused("`glow` must", map.DefineLiquid, map, "tar", { glow = -1 })
    refused('"honey" or "oil"', map.SetLiquid, map, 0, 0, "tar", 1)
end

do -- Acid eats a block and leaves water, and the step says so.
    local map = new_map(1, 2)
    map:DefineLiquid("acid")
    map:DefineReaction("t0", "acid", { liquid = "water", amount = 9, b_loses = 55 })
    map:SetTerrain("solid", 0, 1, "t0")
    map:SetLiquid(0, 0, "acid", 255)
    local step = map:StepLiquid()
    local reacted = step.reactions[1]
    expect({ #step.reactions, reacted.a, reacted.x, reacted.y, reacted.b, reacted.b_y, reacted.made }, "1 t0 0 1 acid 0 water")
    expect({ step.kinds.acid.used, step.kinds.water.made, step.evaporated }, "55 9 0")
    settle(map)
    expect(map:GetTerrain("solid", 0, 1), "")
    refused("a terrain of the map", map.DefineReaction, map, "acid", "wood")
    refused("needs a liquid", map.DefineReaction, map, "t0", "t1")
    refused("not for both", map.DefineReaction, map, "acid", "lava", { terrain = "t0", liquid = "water" })
end

for _, case in ipairs({ { { terrain = "t1" }, "t1" }, { { terrain = "t1" }, "t2", "t2" }, { false, "" } }) do
    local map = new_map(2, 1)
    map:DefineReaction("lava", "water", case[1])
    map:SetLiquid(0, 0, "lava", 255)
    map:SetLiquid(1, 0, "water", 255)
    for _ = 1, 3 do map:StepLiquid({ harden = case[3] }) end
    commit(map)
    expect({ map:GetTerrain("solid", 0, 0), map:GetLiquid(0, 0) }, case[2] .. (case[1] and " " or " lava"))
end

do -- Sand sinks through water, which takes its place.
    local map = new_map(1, 4)
    map:SetFalling("solid", "t0", { slide = false })
    map:FillRect("solid", 0, 0, 1, 2, "t0")
    map:SetLiquid(0, 2, "water", 100)
    map:SetLiquid(0, 3, "water", 255)
    settle(map)
    expect(map:GetLiquids(0, 0, 1, 4), "356 511 0 0")
    map:SetFalling("solid", "t0", false)
    map:SetTerrain("solid", 0, 3, "")
    settle(map)
    expect(map:GetTerrain("solid", 0, 2), "t0")
end

do -- Tiles and liquid glow and tint.
    local map = new_map(4, 1)
    local function light()
        commit(map)
        map:ComputeLight(0, 0, 4, 1, { image = "dynamic:light", sky = 0, air_decay = 0.5, solid_decay = 0, margin = 0 })
        return pixels("dynamic:light")
    end
    map:SetTileLight("t0", { glow = 1 })
    map:SetTerrain("over", 0, 0, "t0")
    expect(light(), "ffffffff 808080ff 404040ff 202020ff")
    map:SetTileLight(60, { decay = { 1, 0.5, 0 } })
    map:SetCell("solid", 1, 0, 60)
    expect(light(), "ffffffff 808080ff 804000ff 402000ff")
    map:SetCell("over", 1, 0, 60)
    map:SetCell("solid", 1, 0, 61)
    expect(light(), "ffffffff 808080ff 000000ff 000000ff")
    map:DefineLiquid("lava", { glow = { 1, 0, 0 }, decay = 0.25 })
    map:SetLiquid(3, 0, "lava", 1)
    expect(light(), "ffffffff 808080ff 400000ff ff0000ff")
    map:SetTileLight("t0")
    expect(light(), "000000ff 200000ff 400000ff ff0000ff")
    refused("`decay` must", map.SetTileLight, map, 60, { decay = 2 })
    refused("found 2 numbers", map.SetTileLight, map, 60, { glow = { 1, 1 } })
end
