local map = new_map(5, 5)
expect(map:SaveRevealed(), "25")
map:RevealMap(0, 0, 1)
expect(map:IsRevealed(1, 0) and not map:IsRevealed(1, 1) and not map:IsRevealed(-1, 0), true)
for _, text in ipairs({ "", "24", "26", "12,,13", "-1,26", "99999999999999999999999" }) do refused("LoadRevealed: at", map.LoadRevealed, map, text) end
refused("radius", map.RevealMap, map, 0, 0, 1025)
expect(map:SaveRevealed(), "0,2,3,1,19")
map:LoadRevealed("1,24")

for layer, x in pairs({ solid = 1, ground = 2, over = 3 }) do
    for column = 1, x do map:SetTerrain(layer, column, 0, "t" .. x - 1) end
end
commit(map)
local function picture(x, y, width, height, options)
    options.image = "dynamic:map"
    map:ComputeMap(x, y, width, height, options)
    return pixels("dynamic:map")
end
local colors = { t0 = { 1, 0, 0 }, t1 = { 2, 0, 0 }, t2 = { 3, 0, 0 }, mud = { 4, 0, 0 } }
expect(picture(0, 0, 4, 1, { colors = colors }), "00000000 010000ff 020000ff 030000ff")
expect(picture(1, 0, 1, 1, { colors = { t2 = { 3, 0, 0 } } }), "030000ff") -- a terrain with no colour is empty
expect(picture(-1, 0, 3, 1, { colors = colors, fog = { 9, 9, 9, 9 } }), "09090909 09090909 010000ff")
expect(picture(-1, 0, 3, 3, { colors = colors, step = 2, sky = { 5, 0, 0 }, cave = { 6, 0, 0, 7 }, cave_y = 2 }), "050000ff 010000ff / 06000007 06000007")

refused("step: found 65", picture, 0, 0, 1, 1, { step = 65 })
refused("4096", picture, 0, 0, 4097, 1, {})
refused("colors.t0: found 4 numbers", picture, 0, 0, 1, 1, { colors = { t0 = { 1, 2, 3, 4 } } })
refused("sky[2]", picture, 0, 0, 1, 1, { sky = { 1, 256, 3 } })
refused('unknown option "colours"', picture, 0, 0, 1, 1, { colours = {} })
