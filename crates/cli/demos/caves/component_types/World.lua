-- Saves and resumes the world of maps/world.tmx, lets its liquids flow, and draws them and the light.
-- One cell is one world unit.

local things = require("lib.things")

local SAVE_EVERY = 3600 -- ticks
local LIGHT_MARGIN = 24 -- cells
local LIQUID_ORDER, LIGHT_ORDER = 20, 40

World = {}

function World:OnStart()
    self.map = self.actor:GetComponent("Tilemap")
    self.sky = self.actor:GetComponent("Sky")
    self.miner = Actor.Find("miner"):GetComponent("Rigidbody")
    self:DefineNature()
    -- All that the game remembers besides the map, which has resumed its save by itself.
    self.progress = self.map:GetSavedData() or { mined = {}, hour = self.sky.hour }
    self.start = self.miner:GetPosition() -- the camp is where the scene puts the miner
    local at = self.progress.miner or self.start
    self.camera = Vector2(at.x, at.y)
    self.miner:SetPosition(self.camera)
    self.sky.hour = self.progress.hour
    Physics.SetGravity(0, 50)
end

-- A save holds no definitions, so they are made at each start.
function World:DefineNature()
    for _, liquid in ipairs(things.liquids) do self.map:DefineLiquid(liquid.name, liquid.nature) end
    self.map:DefineReaction("lava", "water", { terrain = "obsidian" })
    self.map:DefineReaction("oil", "lava", { a_loses = 8 }) -- it burns away
    self.map:SetFalling("solid", "sand")
    for terrain, color in pairs(things.glow) do self.map:SetTileLight(terrain, { glow = color }) end
end

function World:Save()
    local at = self.miner:GetPosition()
    self.progress.miner, self.progress.hour = { x = at.x, y = at.y }, self.sky.hour
    self.map:Save(self.progress)
end

World.OnQuit = World.Save

function World:OnUpdate()
    -- This costs nothing once the layer is empty, and it takes what you paint while the game runs.
    self.map:LiquidFromTerrain("liquids", things.liquid_of_terrain)
    self.map:StepLiquid()
    if Application.GetFrame() % SAVE_EVERY == SAVE_EVERY - 1 then
        -- A full disk is no reason to stop playing: the next try may work.
        local saved, problem = pcall(self.Save, self)
        if not saved then Debug.Log(problem) end
    end

    local half = Camera.GetViewSize() / 2
    local wanted = self.camera + (self.miner:GetPosition() + Vector2(0, 3) - self.camera) * 0.15
    self.camera = Vector2(
        math.min(math.max(wanted.x, half.x), self.map.width - half.x),
        math.min(wanted.y, self.map.height - half.y)
    )
    -- On whole pixels, so that the art does not shimmer.
    self.top_left = Vector2((self.camera.x - half.x) * 16 // 1 / 16, (self.camera.y - half.y) * 16 // 1 / 16)
    Camera.SetPosition(self.top_left + half)
end

function World:OnLateUpdate()
    local size = Camera.GetViewSize()
    local x, y = math.floor(self.top_left.x) - 1, math.floor(self.top_left.y) - 1
    local width, height = math.ceil(size.x) + 3, math.ceil(size.y) + 3

    self.map:ComputeLiquid(x, y, width, height, { image = "dynamic:liquid", colors = things.liquid_colors, resolution = 8 })
    Image.DrawEx("dynamic:liquid", x, y, 0, 100 / 8, 100 / 8, 0, 0, 255, 255, 255, 255, LIQUID_ORDER)

    -- Lamps just off screen shine in, but the air beside the world must not carry the sky down.
    local left, right = math.max(x - LIGHT_MARGIN, 0), math.min(x + width + LIGHT_MARGIN, self.map.width)
    x, y, width, height = left, y - LIGHT_MARGIN, right - left, height + 2 * LIGHT_MARGIN
    local head = self.miner:GetPosition()
    self.map:ComputeLight(x, y, width, height, {
        image = "dynamic:light",
        sky = self.sky:Brightness(),
        solid_decay = 0.68,
        ambient = 0.05,
        open_ground = { "trunk", "leaves" },
        sources = { head.x, head.y - 0.5, 0.5, 0.47, 0.38 }, -- the helmet
    })
    Image.DrawEx("dynamic:light", x, y, 0, 100, 100, 0, 0, 255, 255, 255, 255, LIGHT_ORDER)
end
