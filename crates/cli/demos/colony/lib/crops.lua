-- Wheat. Its age is the game's own data in each cell, so it is saved with the map.

local STAGES = { "sprouts", "shoots", "stalks", "wheat" }
local DAYS_A_STAGE = 30
local RIPE = 1 + (#STAGES - 1) * DAYS_A_STAGE

local Crops = {}
Crops.__index = Crops

function Crops.new(map)
    map:DefineData("age", { type = "u8" }) -- 0 where nothing is sown
    return setmetatable({ map = map }, Crops)
end

function Crops:SetAge(x, y, age)
    self.map:SetData("age", x, y, age)
    self.map:SetTerrain("things", x, y, age > 0 and STAGES[1 + (age - 1) // DAYS_A_STAGE] or "")
end

function Crops:SowAtRandom(plot)
    self:SetAge(plot.x, plot.y, math.random(0, RIPE))
end

-- A day passes for one row of the map in each tick.
function Crops:Grow()
    local y = Application.GetFrame() % self.map.height
    for column, age in ipairs(self.map:GetDataCells("age", 0, y, self.map.width, 1)) do
        if age > 0 and age < RIPE then self:SetAge(column - 1, y, age + 1) end
    end
end

function Crops:NeedsWork(plot)
    local age = self.map:GetData("age", plot.x, plot.y)
    return age == RIPE or age == 0 and self.map:GetTerrain("things", plot.x, plot.y) == ""
end

-- Reaps a plot if it is ripe, and sows it. Returns whether there was a harvest.
function Crops:Tend(plot)
    if not self:NeedsWork(plot) then return false end
    local is_ripe = self.map:GetData("age", plot.x, plot.y) == RIPE
    self:SetAge(plot.x, plot.y, 1)
    return is_ripe
end

return Crops
