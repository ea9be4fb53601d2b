-- Makes the map endless, follows the player with the camera, and saves. One cell is one world unit.

local land = require("lib.land")

local SAVE_EVERY = 600 -- ticks
local SIGHT = 18
local FAR = 1000000000

World = { seed = 1 }

function World:OnStart()
    self.map = self.actor:GetComponent("Tilemap")
    self.body = Actor.Find("player"):GetComponent("Rigidbody")
    -- An endless map loses its own cells, so the generator reads what is painted from a hidden twin.
    local home = Actor.Find("home"):GetComponent("Tilemap")
    home.enabled = false
    self.map:MakeEndless({ generator = function(chunk) land.generate(chunk, home) end, seed = self.seed, budget = 1 })
    local start = self.body:GetPosition()
    -- All that the game remembers besides the map.
    self.progress = self.map:GetSavedData() or { x = start.x, y = start.y, hearts = 5, level = 1, gems = 0, defeated = 0, broken = 0 }
    self:Travel(self.progress.x, self.progress.y)
end

function World:Travel(x, y)
    self.map:WaitFor(math.floor(x), math.floor(y))
    self.body:SetPosition(x, y)
end

function World:OnUpdate()
    local at = self.body:GetPosition()
    if Input.GetKeyDown("t") then self:Travel(at.x + (at.x < FAR / 2 and FAR or -FAR), at.y) end
    if Input.GetKeyDown("escape") then Application.Quit() end
    if Application.GetFrame() % SAVE_EVERY == SAVE_EVERY - 1 then
        -- A full disk is no reason to stop playing: the next try may work.
        local saved, problem = pcall(self.Save, self)
        self.problem = not saved and problem or nil
    end
end

function World:OnLateUpdate()
    local at = self.body:GetPosition()
    self.camera = self.camera and (at - self.camera):Length() < SIGHT and self.camera + (at - self.camera) * 0.15 or at
    -- On whole pixels, so that the art does not shimmer.
    Camera.SetPosition(self.camera.x * 32 // 1 / 32, self.camera.y * 32 // 1 / 32)
    self.map:RevealMap(math.floor(at.x), math.floor(at.y), SIGHT)
end

function World:Save()
    local at = self.body:GetPosition()
    self.progress.x, self.progress.y = at.x, at.y
    self.map:Save(self.progress)
end

World.OnQuit = World.Save
