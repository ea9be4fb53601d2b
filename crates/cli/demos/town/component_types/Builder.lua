-- The player's hand: it places, moves and removes buildings, and pans the camera.

local kinds = require("lib.kinds")

local WIDTH, HEIGHT = 960, 540 -- as in rendering.config
local PAN_SPEED = 8
local HELP = "1-5: choose   R: turn   left mouse: place, or pick up to move   right mouse: remove or put back   WASD: pan   M: meta layer"
local GREEN, RED = { 90, 255, 110 }, { 255, 70, 60 }

local function pressed(first, second)
    return (Input.GetKey(first) or Input.GetKey(second)) and 1 or 0
end

local function panel(x, y, width, height, level)
    Image.DrawUI("pixel", x, y, width, height, level, level + 4, level + 16, 205)
end

Builder = {}

function Builder:OnStart()
    self.map, self.town = self.actor:GetComponent("Tilemap"), self.actor:GetComponent("Town")
    self.camera = self.map:GetCellCenter(self.map.width // 2 - 1, self.map.height // 2 - 2)
    self.kind = kinds.house
end

function Builder:OnUpdate()
    if Input.GetKeyDown("escape") then Application.Quit() end
    if Input.GetKeyDown("m") then self.map:SetLayerVisible("meta", not self.map:IsLayerVisible("meta")) end
    if Input.GetKeyDown("r") then self.kind = self.kind.turned end
    for number, kind in ipairs(kinds) do
        if Input.GetKeyDown(tostring(number)) and not self.moved then self.kind = kind end
    end
    self:Pan()

    local town, kind = self.town, self.kind
    local at = town:PlaceAt(Camera.ScreenToWorld(Input.GetMousePosition()))
    local building = { id = 0, kind = kind, x = at.x - kind.w // 2, y = at.y - kind.h // 2, w = kind.w, h = kind.h }
    local fits = town:Fits(building)
    if Input.GetMouseButtonDown("left") then
        self:Click(at, fits and building)
    elseif Input.GetMouseButtonDown("right") then
        if self.moved then
            town:Add(self.moved)
        elseif town:Take(at) then
            Audio.Play("remove")
        end
        self.moved = nil
    end
    self:Preview(building, fits)
    self:DrawBar()
end

-- `building` is false if the one in the hand does not fit there.
function Builder:Click(at, building)
    if building then
        Audio.Play("build")
        self.town:Add({ kind = building.kind, x = building.x, y = building.y, w = building.w, h = building.h })
        self.moved = nil
    elseif not self.moved then
        self.moved = self.town:Take(at)
        self.kind = self.moved and self.moved.kind or self.kind
    end
end

function Builder:Pan()
    local way = Vector2(pressed("d", "right") - pressed("a", "left"), pressed("s", "down") - pressed("w", "up"))
    local wanted, half = self.camera + way * (PAN_SPEED * Application.GetDeltaTime()), Camera.GetViewSize() / 2
    local last = self.map:GetCellCenter(self.map.width - 1, self.map.height - 1)
    self.camera.x = math.max(half.x + 0.5, math.min(wanted.x, last.x - half.x))
    self.camera.y = math.max(half.y + 0.25, math.min(wanted.y, last.y - half.y))
    Camera.SetPosition(self.camera)
end

function Builder:Preview(building, fits)
    local r, g, b = table.unpack(fits and GREEN or RED)
    for _, cell in ipairs(self.map:GetFootprintCells(building)) do
        local center = self.map:GetCellCenter(cell.x, cell.y)
        Image.DrawEx("cell", center.x, center.y, 0, 100 / 32, 100 / 32, 0.5, 0.5, r, g, b, 255, 1)
    end
    building.tint = { (r + 255) // 2, (g + 255) // 2, (b + 255) // 2, 170 }
    self.town.preview = building
end

function Builder:DrawBar()
    for number, kind in ipairs(kinds) do
        local x, is_chosen = 8 + (number - 1) * 92, kind == self.kind or kind == self.kind.turned
        panel(x, 8, 88, 22, is_chosen and 90 or 14)
        Text.Draw(("%d %s %dx%d"):format(number, kind.name, kind.w, kind.h), x + 8, 14)
    end
    panel(WIDTH - 108, 8, 100, 22, 14)
    Text.Draw(("%d buildings"):format(#self.town.buildings), WIDTH - 98, 14)
    panel(0, HEIGHT - 20, WIDTH, 20, 14)
    Text.Draw(HELP, 8, HEIGHT - 15)
end
