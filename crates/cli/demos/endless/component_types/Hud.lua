-- Hearts, level and score, the map of what has been seen, and the line of help.

local land = require("lib.land")

local WIDTH, HEIGHT = 960, 540 -- as in rendering.config
local HELP = "arrows or W A S D: walk, and break what is in the way   M: map   T: a billion cells there and back   Esc: save and quit"

local function panel(x, y, width, height, r, g, b, a)
    Image.DrawUI("pixel", x, y, width, height, r or 12, g or 14, b or 28, a or 190)
end

local function banner(text, y)
    panel(0, y, WIDTH, 18)
    Text.Draw(text, math.max((WIDTH - #text * 6) // 2, 4), y + 4)
end

Hud = {}

function Hud:OnStart()
    self.world = Actor.Find("world"):GetComponent("World")
    self.body = self.actor:GetComponent("Rigidbody")
    self.swarm = self.actor:GetComponent("Swarm")
end

function Hud:OnLateUpdate()
    local at, progress = self.body:GetPosition(), self.world.progress
    local x, y = math.floor(at.x), math.floor(at.y)
    panel(8, 8, 200, 76)
    for heart = 1, progress.hearts do Image.DrawUI("heart", heart * 22 - 12, 6, 32, 32) end
    Text.Draw("level " .. progress.level, 140, 18)
    panel(16, 38, 184, 6, 60, 70, 100, 255)
    panel(16, 38, 184 * progress.gems / self.swarm:GemsNeeded(), 6, 79, 210, 255, 255)
    Text.Draw(("defeated %d   broken %d\nat %d, %d"):format(progress.defeated, progress.broken, x, y), 16, 54)

    if Input.GetKeyDown("m") then self.shows_all, self.next_survey = not self.shows_all, 0 end
    if self.shows_all then self:DrawMap(x, y, 400, 200, 80, 96, 20) else self:DrawMap(x, y, 72, 54, WIDTH - 154, 10, 4) end
    if self.swarm.fell_at and Application.GetFrame() < self.swarm.fell_at + 180 then banner("You fell, and start again from level 1", 200) end
    banner(self.world.problem or HELP, HEIGHT - 18)
end

-- The cells round (x, y) at two pixels each, pictured anew every so many ticks. Chunks that have
-- been evicted come from the save.
function Hud:DrawMap(x, y, columns, rows, left, top, ticks)
    if Application.GetFrame() >= (self.next_survey or 0) then
        self.next_survey = Application.GetFrame() + ticks
        self.world.map:ComputeMap(x - columns // 2, y - rows // 2, columns, rows, {
            image = "dynamic:map", colors = land.colors, fog = { 12, 14, 28 },
        })
    end
    panel(left - 2, top - 2, 2 * columns + 4, 2 * rows + 4, 225, 220, 200, 255)
    Image.DrawUI("dynamic:map", left, top, 2 * columns, 2 * rows)
    panel(left + columns - 1, top + rows - 1, 4, 4, 255, 60, 60, 255)
end
