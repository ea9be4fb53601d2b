-- Uses every call of the LÖVE module that the example game does not.

local function refuses(part, call, ...)
    local is_ok, message = pcall(call, ...)
    assert(not is_ok and message:find(part, 1, true), message)
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

function love.load()
    local tilewright = require("tilewright")
    refuses("maps/none.tmx", tilewright.Load, "maps/none.tmx")
    local map = tilewright.Load("maps/farm.tilemap.json", { save = "farm.save" })
    assert(map.width == 40 and map.height == 24 and not map.infinite and map.tile_width == 16)
    assert(map:GetSavedData() == nil and map:Load() == false)
    local start, hash = map:Snapshot(), map:GetHash()

    assert(map:FillRect("solid", 0, 0, 40, 24, "") > 0 and map:FillCircle("solid", 20, 12, 1, "wall") == 5)
    assert(map:SetCell("solid", 1, 1, 2) == true and map:SetCell("solid", -1, 1, 2) == false)
    assert(map:SetTerrain("solid", 3, 3, "wall") and map:SetValue("solid", 5, 5, 7))
    map:Commit()
    assert(map:GetCell("solid", 1, 1) == 2 and map:GetCell("solid", 40, 1) == nil and map:GetValue("solid", 5, 5) == 7)
    assert(map:GetTerrain("solid", 3, 3) == "wall" and map:GetTerrain("solid", 4, 3) == "")
    assert(map:IsSolid(20, 12) == true and map:IsSolid(25, 12) == false)
    assert(map:WorldToCell(-0.5, 3.5).x == -1 and map:GetCellCenter(2, 3).y == 3.5)
    refuses("1.5", map.SetCell, map, "solid", 1.5, 1, 2)
    refuses("roof", map.GetCell, map, "roof", 1, 1)
    refuses("steps", map.MoveBox, map, 1, 1, 1, 1, 0, 0, { steps = 1 })

    assert(map:Raycast(20.5, 0, 0, 1, 30).point.y == 11 and map:Raycast(30.5, 0, 0, 1, 5) == nil)
    assert(map:CanSee(15, 12, 25, 12) == false and map:CanSee(15, 5, 25, 5) == true)
    local path, cost = map:Navigator():FindPath(10, 20, 13, 20)
    assert(#path == 8 and cost == 3 and map:Navigator():FindPath(10, 20, 20, 12) == nil)

    map:DefineData("lit", { type = "bool" })
    assert(map:SetData("lit", 2, 2, true) and map:GetData("lit", 2, 2) == true and map:GetData("lit", 2, 3) == false)
    map:SetLiquid(8, 8, "lava", 100)
    assert(map:GetLiquid(8, 8) == "lava" and map:GetLiquidAmount(8, 8) == 100 and map:GetLiquid(9, 8) == "")
    assert(map:StepLiquid({ harden = "wall" }).active > 0)
    map:ComputeLight(0, 0, 40, 24, { image = "dynamic:light", sky = 0, sources = { 30, 5, 1, 0, 0 } })
    local red, green = map.images["dynamic:light"].pixels:getPixel(30, 5)
    assert(red == 1 and green == 0)
    map:SetLayerSolid("solid", false)
    assert(not map:IsSolid(20, 12))
    map:SetLayerSolid("solid", true)

    map:Save("day\0 2")
    local saved = map:GetHash()
    map:Restore(start)
    assert(map:GetHash() == hash and map:Load() and map:GetHash() == saved)
    map:Destroy()
    refuses("destroyed", map.Commit, map)
    assert(tilewright.Load("maps/farm.tilemap.json", { save = "farm.save" }):GetSavedData() == "day\0 2")
    print("checked")
    love.event.quit()
end
