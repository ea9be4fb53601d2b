-- The player's hand, and the lines of text.

local WIDTH, HEIGHT = 1280, 720 -- as in rendering.config
local HELP = "left button: build   right button: remove   1: walls   2: doors   Esc: save and quit"

Builder = { piece = "wall" }

function Builder:OnStart()
    self.map = self.actor:GetComponent("Tilemap")
    self.colony = self.actor:GetComponent("Colony")
end

function Builder:OnUpdate()
    if self.built then self.colony:Follow(self.built.x, self.built.y) end
    if Input.GetKeyDown("1") then self.piece = "wall" end
    if Input.GetKeyDown("2") then self.piece = "door" end
    local pointer = Camera.ScreenToWorld(Input.GetMousePosition())
    local x, y = math.floor(pointer.x), math.floor(pointer.y)
    local piece = Input.GetMouseButton("left") and self.piece or Input.GetMouseButton("right") and ""
    self.built = piece and self:Build(x, y, piece) and { x = x, y = y }
    if self.built then Audio.Play(piece == "" and "remove" or "build") end
    Image.DrawEx("pixel", x, y, 0, 100, 100, 0, 0, 255, 255, 255, 90, 200)
    self:DrawText(self.colony.rooms:At(x, y))
end

-- Puts a wall, a door or nothing in a cell, and returns whether that changed it.
function Builder:Build(x, y, piece)
    local map, guard = self.map, self.actor:GetComponent("Guard")
    local ground, thing = map:GetTerrain("ground", x, y), map:GetTerrain("things", x, y)
    local is_taken = ground == "water" or ground == "soil" or thing ~= "" and thing ~= "door"
    if is_taken or x == guard.x and y == guard.y then return false end
    local has_other_wall = map:SetTerrain("solid", x, y, piece == "wall" and "wall" or "")
    return map:SetTerrain("things", x, y, piece == "door" and "door" or "") or has_other_wall
end

local function banner(text, y)
    Image.DrawUI("pixel", 0, y, WIDTH, 26, 12, 14, 28, 190)
    Text.Draw(text, 12, y + 3, 20)
end

function Builder:DrawText(room)
    local colony = self.colony
    local counts = ("%d colonists   %d wheat   %d rooms   building %ss"):format(#colony.walkers, colony.wheat, colony.rooms.count, self.piece)
    banner(counts .. (room and ("   this room: %d cells"):format(room.size) or ""), 0)
    banner(HELP, HEIGHT - 26)
end
