-- Finds the rooms, gives each a floor, and tints that.

local SMALLEST, LARGEST = 5, 400 -- cells
local COLORS = { { 255, 205, 190 }, { 195, 215, 255 }, { 205, 250, 195 }, { 255, 240, 165 }, { 235, 200, 255 }, { 180, 245, 240 } }

local Rooms = {}
Rooms.__index = Rooms

function Rooms.new(map)
    -- To this navigator a door is a wall, so its regions end at doors.
    local navigator = map:Navigator({ costs = { terrain = { door = false } } })
    local self = setmetatable({ map = map, navigator = navigator, known = {}, count = 0 }, Rooms)
    for y = 0, map.height - 1 do
        for x = 0, map.width - 1 do self:LookAt(x, y) end
    end
    return self
end

function Rooms:At(x, y)
    local region = self.navigator:GetRegion(x, y)
    return region and region.enclosed and region.size >= SMALLEST and region.size <= LARGEST and region or nil
end

function Rooms:Tint(cells, color)
    for i = 1, #cells, 2 do
        local x, y = cells[i], cells[i + 1]
        if self.map:GetTerrain("ground", x, y) == "grass" then self.map:SetTerrain("ground", x, y, "floor") end
        self.map:SetCellTint("ground", x, y, color)
    end
end

function Rooms:LookAt(x, y)
    local room = self:At(x, y)
    if room and not self.known[room.id] then
        self.known[room.id], self.count = room:GetCells(), self.count + 1
        self:Tint(self.known[room.id], COLORS[1 + (room.x // 3 + room.y) % #COLORS])
    end
end

-- Call it once an edit of this cell has been committed.
function Rooms:Follow(x, y)
    for id, cells in pairs(self.known) do
        local room = self:At(cells[1], cells[2])
        if not room or room.id ~= id or room.size ~= #cells // 2 then
            self.known[id], self.count = nil, self.count - 1
            self:Tint(cells, nil)
        end
    end
    self:LookAt(x, y)
    for _, beside in ipairs(self.map:GetNeighbors(x, y)) do self:LookAt(beside.x, beside.y) end
end

return Rooms
