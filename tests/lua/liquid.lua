local map = new_map(3, 2)
expect(map:SaveLiquid(), "6:0")
map:SetLiquid(1, 0, "water", 255)
map:SetLiquid(-1, 0, "water", 255)
expect({ map:GetLiquid(1, 0), map:GetLiquidAmount(1, 0), map:GetLiquid(-1, 0) }, "water 255 ")
expect(map:GetLiquids(-1, 0, 3, 1), "0 0 511")

-- Queued blocks hold the water up, and queueing their removal wakes it.
for x = 0, 2 do map:SetCell("solid", x, 1, 1) end
while map:StepLiquid().active > 0 do end
expect(map:SaveLiquid(), "3:341,3:0")
commit(map)
map:SetCell("solid", 0, 1, 0)
while map:StepLiquid({ budget = 1, level = true }).active > 0 do end
expect(map:GetLiquidAmount(0, 1) > 250, true)

map:LoadLiquid("1:511,1:767,4:0")
map:SetCell("solid", 0, 1, 1)
map:SetCell("solid", 2, 0, 1)
for words, options in pairs({ ["harden"] = { harden = "mud" }, ["solid"] = { solid = "roof" }, ["budget: found 0"] = { budget = 0 }, ["unknown option"] = { fast = true } }) do
    refused(words, map.StepLiquid, map, options)
end
for _, text in ipairs({ "", "5:0", "7:0", "6:256", "3:0,x", "99999999999999999999999:0" }) do refused("LoadLiquid: at", map.LoadLiquid, map, text) end
refused("kind", map.SetLiquid, map, 0, 0, "milk", 1)
refused("amount", map.SetLiquid, map, 0, 0, "water", 256)
expect(map:SaveLiquid(), "1:511,1:767,4:0")

expect(map:StepLiquid({ solid = "solid", harden = "t1" }).hardened, "1 0")
commit(map)
expect({ map:GetTerrain("solid", 1, 0), map:SaveLiquid() }, "t1 1:511,5:0")
map:SetCell("solid", 0, 0, 1)
expect(map:StepLiquid().lost, 255)

-- The count includes liquid that a new block wakes from across a corner.
map = new_map(3, 2)
for x = 0, 1 do map:SetCell("solid", x, 1, 1) end
map:SetCell("solid", 2, 0, 1)
map:SetLiquid(2, 1, "honey", 9)
while map:StepLiquid().active > 0 do end
map:SetLiquid(0, 0, "water", 9)
map:SetLiquid(1, 0, "lava", 9)
expect(map:StepLiquid({ harden = "t0" }).active, 2)

map = new_map(2, 2)
map:SetTerrain("over", 0, 0, "t0")
map:SetTerrain("over", 0, 1, "t0")
commit(map)
map:SetTerrain("over", 1, 1, "t1")
refused("terrains.t1", map.LiquidFromTerrain, map, "over", { t0 = "water", t1 = "milk" })
expect(map:LiquidFromTerrain("over", { t0 = "water", honey = "t1" }), 3)
expect(map:LiquidFromTerrain("over", { t0 = "water" }), 0)
commit(map)
expect({ map:SaveLiquid(), table.unpack(map:GetCells("over", 0, 0, 2, 2)) }, "1:511,1:0,1:511,1:1023 0 0 0 0")

map:LoadLiquid("1:257,1:0,1:257,1:1023")
map:ComputeLiquid(0, 0, 1, 2, { image = "dynamic:liquid", colors = { water = { 1, 2, 3, 4 } }, resolution = 2 })
expect(pixels("dynamic:liquid"), "00000000 00000000 / 01020304 01020304 / 01020304 01020304 / 01020304 01020304")
refused("colors.water", map.ComputeLiquid, map, 0, 0, 1, 1, { image = "dynamic:liquid", colors = { water = { 1, 2, 3 } } })
refused("resolution: found 17", map.ComputeLiquid, map, 0, 0, 1, 1, { image = "dynamic:liquid", resolution = 17 })
refused("4096", map.ComputeLiquid, map, 0, 0, 1024, 1, { image = "dynamic:liquid" })
