-- The colonists, the places that they go to, and the save. One cell is one world unit.

local Crops = require("lib.crops")
local Rooms = require("lib.rooms")
local Walker = require("lib.walker")

-- However many walkers want a path at once, a tick stays short.
local SEARCHES_A_TICK = 4

Colony = { walker_count = 300, edits = 0 }

function Colony:OnStart()
    self.map = self.actor:GetComponent("Tilemap")
    self.navigator = self.map:Navigator({ costs = { terrain = { road = 0.6, soil = 1.5, door = 2, water = false } } })
    self.crops, self.rooms = Crops.new(self.map), Rooms.new(self.map)
    self:FindPlaces()

    local saved = self.map:GetSavedData() or self:NewGame()
    self.wheat, self.walkers = saved.wheat, {}
    for number, it in ipairs(saved.walkers) do
        self.walkers[number] = Walker.new(self, number, it.x, it.y)
        self.walkers[number].load = it.load
    end
    Camera.SetPosition(self.map.width / 2, self.map.height / 2)
end

function Colony:FindPlaces()
    local map, store, shore = self.map, {}, {}
    self.plots, self.beds, self.seats = {}, {}, {}
    local function add(cells, x, y) cells[#cells + 1], cells[#cells + 2] = x, y end
    for y = 0, map.height - 1 do
        for x = 0, map.width - 1 do
            local ground, thing = map:GetTerrain("ground", x, y), map:GetTerrain("things", x, y)
            if ground == "soil" then table.insert(self.plots, { x = x, y = y, is_plot = true }) end
            if thing == "bed" then table.insert(self.beds, { x = x, y = y }) end
            if thing == "table" then table.insert(self.seats, { x = x, y = y + 1 }) end
            if thing == "crate" then add(store, x, y) end
            if ground ~= "water" and map:GetTerrain("ground", x, y + 1) == "water" then add(shore, x, y) end
        end
    end
    -- A field follows the map by itself.
    self.fields = { store = self.navigator:FlowField(store), shore = self.navigator:FlowField(shore) }
end

function Colony:NewGame()
    local walkers = {}
    for _, plot in ipairs(self.plots) do self.crops:SowAtRandom(plot) end
    while #walkers < self.walker_count do
        local x, y = math.random(self.map.width) - 1, math.random(self.map.height) - 1
        if self.navigator:IsConnected(x, y, self.plots[1].x, self.plots[1].y) then table.insert(walkers, { x = x, y = y }) end
    end
    return { wheat = 0, walkers = walkers }
end

function Colony:OnUpdate()
    self.searches_left = SEARCHES_A_TICK
    self.crops:Grow()
    for _, walker in ipairs(self.walkers) do walker:Update() end
    if Input.GetKeyDown("escape") then Application.Quit() end
end

-- A plot that needs work, a bed or a seat, if one of a few tries finds it free.
function Colony:FreePlace(places)
    for _ = 1, 4 do
        local place = places[math.random(#places)]
        if not place.is_taken and (not place.is_plot or self.crops:NeedsWork(place)) then return place end
    end
end

function Colony:PathTo(x, y, place)
    if self.searches_left == 0 then return nil end
    self.searches_left = self.searches_left - 1
    return (self.navigator:FindPath(x, y, place.x, place.y))
end

-- Call it once an edit of this cell has been committed.
function Colony:Follow(x, y)
    self.edits = self.edits + 1
    self.rooms:Follow(x, y)
end

function Colony:OnQuit()
    local walkers = {}
    for number, it in ipairs(self.walkers) do walkers[number] = { x = it.x, y = it.y, load = it.load } end
    self.map:Save({ wheat = self.wheat, walkers = walkers })
end
