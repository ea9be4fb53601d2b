-- A box walks along a floor, and falls into a hole that is dug ahead of it. A click digs.
-- Put tilewright.lua, tilewright_declarations.lua, and the farm's maps and images beside this file.
-- With the argument `--finish` it plays 300 ticks at once, saves last.png in LÖVE's save folder, and quits.

local tilewright = require("tilewright")
local map, tick, walker = nil, 0, { x = 22, y = 11.5 }
local view = { x = 20, y = 12, pixels_per_unit = 16 }

function love.load(arguments)
    love.window.setMode(640, 384)
    map = tilewright.Load("maps/farm.tilemap.json")
    map:FillRect("solid", 0, 0, 40, 12, "")
    map:FillRect("solid", 0, 12, 40, 12, "wall")
    if arguments[1] ~= "--finish" then return end

    for _ = 1, 300 do love.update() end
    love.update = nil
    love.graphics.captureScreenshot(function(picture)
        picture:encode("png", "last.png")
        print(("ground %d %d"):format(walker.ground.cell.x, walker.ground.cell.y))
        print("hash " .. map:GetHash())
        love.event.quit()
    end)
end

function love.update()
    if tick == 60 then
        map:FillRect("solid", 35, 12, 3, 6, "")
        map:SetLiquid(36, 12, "water", 255)
    end
    if love.mouse.isDown(1) then
        local cell = map:WorldToCell(love.mouse.getX() / 16, love.mouse.getY() / 16)
        map:SetTerrain("solid", cell.x, cell.y, "")
    end
    map:StepLiquid()
    map:Commit()
    walker = map:MoveBox(walker.x, walker.y, 1, 1, 0.08, 0.2)
    tick = tick + 1
end

function love.draw()
    map:Draw(view)
    local water = map:ComputeLiquid(0, 0, 40, 24, { image = "dynamic:water", colors = { water = { 60, 120, 255, 200 } } })
    love.graphics.draw(water, 0, 0, 0, 2)
    love.graphics.setColor(0.9, 0.15, 0.15)
    love.graphics.rectangle("fill", (walker.x - 0.5) * 16, (walker.y - 0.5) * 16, 16, 16)
    love.graphics.setColor(1, 1, 1)
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
