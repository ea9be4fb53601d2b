local map = new_map(1, 4)
local function light(x, y, width, height, options)
    options.image = "dynamic:light"
    map:ComputeLight(x, y, width, height, options)
    return pixels("dynamic:light")
end

for y = 0, 3 do map:SetTerrain("solid", 0, y, "t0") end
expect(light(0, 0, 1, 1, {}), "ffffffff") -- it reads committed cells
commit(map)
expect(light(0, -1, 1, 4, { air_decay = 1, solid_decay = 0.5, margin = 0 }), "ffffffff / ffffffff / 808080ff / 404040ff")
expect(light(-1, 1, 3, 1, { ambient = 0.2, margin = 0 }), "333333ff 333333ff 333333ff") -- beside the map is dark air
expect(light(0, 1, 1, 1, { air_decay = 1, solid_decay = 0.5, margin = 2 }), "ffffffff")
expect(light(1, 9, 2, 1, { air_decay = 0.5, sources = { 1.9, 9, 2, 1, 0 }, margin = 0 }), "ffff00ff ff8000ff")
expect(light(2, 9, 1, 1, { sky = 0, air_decay = 0.5, sources = { 1, 9, 2, 1, 0 }, rounds = "converge" }), "ff8000ff")

map:SetTerrain("solid", 0, 3, "")
map:SetTerrain("ground", 0, 3, "t1")
commit(map)
expect(light(0, 3, 1, 1, { open_ground = { "t0", "unknown" }, margin = 0 }), "000000ff")
local lit = light(0, 3, 1, 1, { open_ground = { "t1" }, smooth = false })
expect(lit, "ffffffff")

for words, options in pairs({
    ['unknown option "skye"'] = { skye = 1 },
    ["sky: found the string"] = { sky = "1" },
    ["`sky`"] = { sky = -1 },
    ["ambient: found inf"] = { ambient = math.huge },
    ["`air_decay`"] = { air_decay = 1.5 },
    ["groups of five"] = { sources = { 1, 2, 3 } },
    ["sources[3]"] = { sources = { 1, 2, 0 / 0, 1, 1 } },
    ["sources: expected a list"] = { sources = { x = 1 } },
    ["open_ground[1]: found"] = { open_ground = { 7 } },
    ["smooth"] = { smooth = 0 },
    ["margin: found 257"] = { margin = 257 },
    ["rounds"] = { rounds = "all" },
}) do
    refused(words, light, 0, 0, 2, 2, options)
end
refused("`width`", light, 0, 0, 1025, 1, {})
refused("dynamic:", map.ComputeLight, map, 0, 0, 1, 1, { image = "light" })
refused("image: found nil", map.ComputeLight, map, 0, 0, 1, 1)
expect(pixels("dynamic:light"), lit)
