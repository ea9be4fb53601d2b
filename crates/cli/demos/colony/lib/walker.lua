-- One colonist. It follows a path of its own to a plot or a seat, and a flow field to where many go.

local SPEED = 0.06 -- cells a tick
local SCALE = 6.25 -- as the tiles

local Walker = {}
Walker.__index = Walker

function Walker.new(colony, number, x, y)
    local look = 1 + number % 6
    return setmetatable({
        colony = colony,
        frames = { Image.GetFrame("walkers", 2, 6, 2 * look - 1), Image.GetFrame("walkers", 2, 6, 2 * look) },
        -- It is on its way to the cell (x, y), of which it has `ticks` left. Each keeps to its own side of a cell.
        x = x, y = y, dx = 0, dy = 0, ticks = math.random(30),
        side_x = 0.25 + math.random() / 2, side_y = 0.45 + math.random() / 2,
    }, Walker)
end

function Walker:Update()
    self.ticks = self.ticks - 1
    if self.ticks <= 0 then self:Decide() end
    local x, y = self.x + self.side_x - self.dx * self.ticks, self.y + self.side_y - self.dy * self.ticks
    local frame = self.frames[(self.dx ~= 0 or self.dy ~= 0) and 1 + self.ticks // 5 % 2 or 1]
    Image.DrawEx(frame, x, y, 0, SCALE, SCALE, 0.5, 1, 255, 255, 255, 255, 10 + self.y)
    if self.load then Image.DrawEx(self.load, x, y, 0, SCALE, SCALE, 0.5, 1, 255, 255, 255, 255, 100) end
end

function Walker:Wait(ticks)
    self.dx, self.dy, self.ticks = 0, 0, ticks
end

function Walker:StepTo(x, y)
    self.ticks = math.ceil(math.sqrt((x - self.x) ^ 2 + (y - self.y) ^ 2) / SPEED)
    self.dx, self.dy, self.x, self.y = (x - self.x) / self.ticks, (y - self.y) / self.ticks, x, y
end

function Walker:Decide()
    if self.edits_seen ~= self.colony.edits and not self:CheckWay() then return end
    if self.path then
        self:FollowPath()
    elseif self.field then
        self:FollowField()
    else
        self:TakeJob()
    end
end

-- After the player has built. Returns false if the walker has been walled in where it stands.
function Walker:CheckWay()
    local navigator = self.colony.navigator
    if self.path and not navigator:IsClear(self.path) then self:DropJob() end
    if navigator:GetRegion(self.x, self.y) then
        self.edits_seen = self.colony.edits
        return true
    end
    self:Wait(30)
    for _, beside in ipairs(self.colony.map:GetNeighbors(self.x, self.y)) do
        if navigator:GetRegion(beside.x, beside.y) then return self:StepTo(math.floor(beside.x), math.floor(beside.y)) end
    end
end

function Walker:TakeJob()
    local colony = self.colony
    self:Wait(math.random(5, 30))
    if not self.load and math.random() < 0.05 then
        self.field = colony.fields.shore
    elseif self.load == "sheaf" then
        self.field = colony.fields.store
    else
        self.goal = self.load and colony:FreePlace(colony.seats) or colony:FreePlace(math.random() < 0.8 and colony.plots or colony.beds)
        self.path, self.step = self.goal and colony:PathTo(self.x, self.y, self.goal), 1
        if self.path then self.goal.is_taken = true else self.goal = nil end
    end
end

function Walker:DropJob()
    self.goal.is_taken, self.goal, self.path = false, nil, nil
end

function Walker:FollowPath()
    self.step = self.step + 2
    if self.step < #self.path then return self:StepTo(self.path[self.step], self.path[self.step + 1]) end
    self.load = self.goal.is_plot and self.colony.crops:Tend(self.goal) and "sheaf" or nil
    self:DropJob()
    self:Wait(math.random(60, 240))
end

function Walker:FollowField()
    local x, y = self.field:Next(self.x, self.y)
    if x then return self:StepTo(x, y) end
    if self.field:Cost(self.x, self.y) == 0 then
        if self.load then self.colony.wheat = self.colony.wheat + 1 end
        self.load = not self.load and "bucket" or nil
    end
    self.field = nil
    self:Wait(60)
end

return Walker
