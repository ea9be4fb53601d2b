-- The hotbar, the minimap with its fog, the whole map under M, and the line of help.

local things = require("lib.things")

local WIDTH, HEIGHT = 960, 540 -- as in rendering.config
local SIGHT = 30
local HELP = "A D: run   space: jump   left mouse: dig   right mouse: place   1-9: choose   M: map   T: pass time   R: back to camp   Esc: quit"

local function panel(x, y, width, height, r, g, b, a)
    Image.DrawUI("pixel", x, y, width, height, r or 12, g or 14, b or 28, a or 190)
end

Hud = {}

function Hud:OnStart()
    self.map = Actor.Find("world"):GetComponent("Tilemap")
    self.body = self.actor:GetComponent("Rigidbody")
    self.tools = self.actor:GetComponent("Tools")
end

function Hud:OnLateUpdate()
    if Input.GetKeyDown("escape") then Application.Quit() end
    if Input.GetKeyDown("m") then self.shows_all, self.next_survey = not self.shows_all, 0 end

    local at = self.body:GetPosition()
    local cell = self.map:WorldToCell(at.x, at.y)
    self.map:RevealMap(cell.x, cell.y, SIGHT)
    if not self.shows_all then
        self:Survey(cell.x - 44, cell.y - 26, 88, 52)
        self:DrawMap(cell, WIDTH - 184, 8, 2)
    else
        if Application.GetFrame() >= self.next_survey then -- the whole world changes slowly
            self.next_survey = Application.GetFrame() + 15
            self:Survey(0, 0, self.map.width, self.map.height)
        end
        self:DrawMap(cell, 30, 90, 0.9)
    end
    self:DrawHotbar()
    panel(0, HEIGHT - 18, WIDTH, 18)
    Text.Draw(HELP, (WIDTH - #HELP * 6) // 2, HEIGHT - 14)
end

-- Pictures a rectangle of cells. The fog is a picture of its own, so that it also covers the liquid.
function Hud:Survey(left, top, width, height)
    self.surveyed = Vector2(left, top)
    self.map:ComputeMap(left, top, width, height, {
        image = "dynamic:map", colors = things.colors, sky = { 140, 195, 245 }, cave = { 24, 20, 24 }, cave_y = 125,
    })
    self.map:ComputeLiquid(left, top, width, height, { image = "dynamic:map_liquid", colors = things.liquid_colors, resolution = 1 })
    self.map:ComputeMap(left, top, width, height, { image = "dynamic:map_fog", fog = { 8, 8, 16, 232 } })
end

-- Draws the last survey at a place on the screen, `scale` pixels to a cell.
function Hud:DrawMap(miner, x, y, scale)
    local left, top, width, height = self.surveyed.x, self.surveyed.y, Image.GetSize("dynamic:map")
    panel(x - 2, y - 2, width * scale + 4, height * scale + 4, 225, 220, 200, 255)
    for _, image in ipairs({ "dynamic:map", "dynamic:map_liquid", "dynamic:map_fog" }) do
        Image.DrawUI(image, x, y, width * scale, height * scale)
    end
    panel(x + (miner.x - left) * scale - 1, y + (miner.y - top) * scale - 2, 4, 4, 255, 60, 60, 255)
end

function Hud:DrawHotbar()
    for slot, item in ipairs(things.hotbar) do
        local x = 8 + (slot - 1) * 42
        if slot == self.tools.selected then panel(x - 2, 6, 42, 42, 255, 215, 90, 255) end
        panel(x, 8, 38, 38)
        Image.DrawUI(Image.GetFrame("items", #things.hotbar, 1, slot), x + 3, 11, 32, 32)
        Text.Draw(tostring(slot), x + 2, 9)
    end
    local line = things.hotbar[self.tools.selected].name:gsub("_", " ")
    for _, ore in ipairs(things.ores) do line = ("%s   %s %d"):format(line, ore, self.tools.mined[ore] or 0) end
    panel(8, 52, #line * 6 + 8, 14)
    Text.Draw(line, 12, 54)
end
