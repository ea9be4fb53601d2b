-- Walks the rounds, and lights up what he sees.

local RADIUS = 11
local TICKS_A_STEP = 18
local POSTS = { { 34, 20 }, { 55, 24 }, { 54, 40 }, { 33, 38 }, { 19, 24 }, { 30, 8 }, { 55, 3 } }

Guard = { x = 34, y = 24, post = 1 }

function Guard:OnStart()
    self.map = self.actor:GetComponent("Tilemap")
    self.colony = self.actor:GetComponent("Colony")
end

function Guard:OnLateUpdate()
    local ticks = Application.GetFrame() % TICKS_A_STEP
    if ticks == 0 then
        self:Step()
        self:Look()
    end
    local left = 1 - ticks / TICKS_A_STEP
    local x, y = self.x + 0.5 - self.dx * left, self.y + 0.9 - self.dy * left
    Image.DrawEx(Image.GetFrame("guard", 2, 1, 1, 2, 12), x, y, 0, 6.25, 6.25, 0.5, 1, 255, 255, 255, 255, 101)
end

function Guard:Step()
    local post = POSTS[self.post]
    local path = self.colony.navigator:FindPath(self.x, self.y, post[1], post[2], { nearest = true })
    if path and #path > 2 then
        self.dx, self.dy, self.x, self.y = path[3] - self.x, path[4] - self.y, path[3], path[4]
    else
        self.dx, self.dy, self.post = 0, 0, self.post % #POSTS + 1
    end
end

function Guard:Look()
    local cells = self.map:ComputeSight(self.x, self.y, RADIUS):GetCells()
    self.map:FillRect("sight", 0, 0, self.map.width, self.map.height, 0)
    for i = 1, #cells, 2 do self.map:SetTerrain("sight", cells[i], cells[i + 1], "glow") end
end
