-- Walks, and breaks whatever is in the way.

local land = require("lib.land")

local SPEED = 7
local REACH = 0.42 -- a little more than the body's radius

local function held(key, other) return (Input.GetKey(key) or Input.GetKey(other)) and 1 or 0 end

Wanderer = {}

function Wanderer:OnStart()
    self.world = Actor.Find("world"):GetComponent("World")
    self.body = self.actor:GetComponent("Rigidbody")
    self.sprite = self.actor:GetComponent("SpriteRenderer")
    self.swarm = self.actor:GetComponent("Swarm")
    self.pushed = {}
end

function Wanderer:OnUpdate()
    local way = Vector2(held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w"))
    local walks = way:Length() > 0
    self.body:SetVelocity(walks and way * (SPEED / way:Length()) or way)
    self.sprite.animation = walks and "walk" or "stand"
    if way.x ~= 0 then self.sprite.scale_x = 6.25 * way.x end
    self:Push(way)
end

-- Wears down the obstacles that the body's front touches. One that is let go of recovers.
function Wanderer:Push(way)
    local at, map, pushed = self.body:GetPosition(), self.world.map, {}
    for y = math.floor(at.y - REACH), math.floor(at.y + REACH) do
        for x = math.floor(at.x - REACH), math.floor(at.x + REACH) do
            local obstacle = land.obstacles[map:GetTerrain("solid", x, y)]
            if obstacle and (x + 0.5 - at.x) * way.x + (y + 0.5 - at.y) * way.y > 0 then
                local key = x .. "," .. y
                pushed[key] = (self.pushed[key] or 0) + 1
                Image.DrawEx("pixel", x, y, 0, 100, 100, 0, 0, 255, 255, 255, 170 * math.min(pushed[key] / obstacle.strength, 1), 1)
                if pushed[key] == obstacle.strength then self:Break(x, y, obstacle) end
            end
        end
    end
    self.pushed = pushed
end

function Wanderer:Break(x, y, obstacle)
    Audio.Play("break")
    self.world.map:SetTerrain("solid", x, y, "")
    self.world.map:SetTerrain("remains", x, y, obstacle.remains)
    self.world.progress.broken = self.world.progress.broken + 1
    for _ = 1, obstacle.gems or 0 do self.swarm:Drop(Vector2(x + math.random(), y + math.random())) end
end
