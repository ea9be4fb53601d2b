-- The buildings and the walkers, and the order that they are drawn in.
-- Both are footprints: tables with an id, and x, y, w and h along the diamond axes.

local kinds = require("lib.kinds")

local SCALE = 100 / 32 -- a tile's 32 pixels are one world unit
local WALKER_SIZE = 0.3
local STEPS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

Town = {}

function Town:OnStart()
    self.map = self.actor:GetComponent("Tilemap")
    self.top = self.map:GetCellCenter(0, 0) - Vector2(0, 0.25)
    self.buildings, self.walkers, self.last_id = {}, {}, 0
    for _, site in ipairs(self.map:GetObjects("buildings")) do
        local kind, at = kinds[site.class], self:PlaceAt(site)
        local building = { kind = kind, x = at.x, y = at.y, w = kind.w, h = kind.h }
        assert(self:Fits(building), ("object %d of the map has no room"):format(site.id))
        self:Add(building)
    end
    while #self.walkers < self.walker_count do
        local at = self.map:CellToAxes(math.random(0, self.map.width - 1), math.random(0, self.map.height - 1))
        if self:IsRoad(at.x, at.y) then
            local id = self:NewId()
            local walker = { id = id, w = WALKER_SIZE, h = WALKER_SIZE, cell = at, step = STEPS[1], progress = 1 }
            walker.speed, walker.lane, walker.coat = 0.7 + math.random() * 0.6, math.random() * (1 - WALKER_SIZE), id % 3 + 1
            table.insert(self.walkers, walker)
        end
    end
end

function Town:NewId()
    self.last_id = self.last_id + 1
    return self.last_id
end

-- The place on the axes of the cell under a world position.
function Town:PlaceAt(position)
    local cell = self.map:WorldToCell(position.x, position.y)
    return self.map:CellToAxes(cell.x, cell.y)
end

function Town:ToWorld(x, y)
    return self.top + Vector2((x - y) / 2, (x + y) / 4)
end

function Town:IsRoad(x, y)
    local cell = self.map:AxesToCell(x, y)
    return self.map:FindCellProperty(cell.x, cell.y, "Road") == true
end

function Town:Fits(building)
    return self.map:FootprintFits(building, { blocker = "Collidable", others = self.buildings })
end

function Town:Add(building)
    building.id = self:NewId()
    table.insert(self.buildings, building)
end

-- Takes away the building that stands on a place, and returns it.
function Town:Take(at)
    for index, building in ipairs(self.buildings) do
        local x, y = at.x - building.x, at.y - building.y
        if x >= 0 and x < building.w and y >= 0 and y < building.h then
            return table.remove(self.buildings, index)
        end
    end
end

-- A walker goes on along the road, and turns back only where it ends.
function Town:Walk(walker)
    walker.progress = walker.progress + walker.speed * Application.GetDeltaTime()
    if walker.progress >= 1 then
        local ways, back = {}, { -walker.step[1], -walker.step[2] }
        for _, step in ipairs(STEPS) do
            local is_back = step[1] == back[1] and step[2] == back[2]
            if not is_back and self:IsRoad(walker.cell.x + step[1], walker.cell.y + step[2]) then table.insert(ways, step) end
        end
        walker.step = #ways > 0 and ways[math.random(#ways)] or back
        walker.cell, walker.progress = walker.cell + Vector2(walker.step[1], walker.step[2]), walker.progress - 1
    end
    local left = 1 - walker.progress
    walker.x = walker.cell.x - walker.step[1] * left + walker.lane
    walker.y = walker.cell.y - walker.step[2] * left + walker.lane
end

function Town:OnUpdate()
    for _, walker in ipairs(self.walkers) do self:Walk(walker) end
end

-- `preview` is the building in the builder's hand. It is sorted in with the rest.
function Town:OnLateUpdate()
    local standing, by_id = { self.preview }, {}
    table.move(self.buildings, 1, #self.buildings, #standing + 1, standing)
    table.move(self.walkers, 1, #self.walkers, #standing + 1, standing)
    for _, thing in ipairs(standing) do by_id[thing.id] = thing end
    for place, id in ipairs(self.map:SortFootprints(standing)) do
        self:Draw(by_id[id], 1 + place)
    end
end

function Town:Draw(thing, order)
    local foot = self:ToWorld(thing.x + thing.w, thing.y + thing.h)
    local image = thing.kind and thing.kind.name or Image.GetFrame("walkers", 2, 3, 2 * thing.coat - 1 + math.floor(thing.progress * 4) % 2)
    local r, g, b, a = table.unpack(thing.tint or { 255, 255, 255, 255 })
    Image.DrawEx(image, foot.x, foot.y, 0, SCALE, SCALE, thing.w / (thing.w + thing.h), 1, r, g, b, a, order)
end
