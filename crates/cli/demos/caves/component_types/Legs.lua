-- Runs, jumps, swims, and hops up single steps.

local SPEED, JUMP, HOP, SWIM, MAX_FALL = 11, 20, 11.5, 9, 45
local DOWN = Vector2(0, 1)

local function held(...)
    for _, key in ipairs({ ... }) do
        if Input.GetKey(key) then return true end
    end
    return false
end

Legs = {}

function Legs:OnStart()
    self.world = Actor.Find("world"):GetComponent("World")
    self.body = self.actor:GetComponent("Rigidbody")
    self.sprite = self.actor:GetComponent("SpriteRenderer")
end

function Legs:OnUpdate()
    local at, velocity = self.body:GetPosition(), self.body:GetVelocity()
    local cell = self.world.map:WorldToCell(at.x, at.y)
    local liquid = self.world.map:GetLiquidAmount(cell.x, cell.y) > 100 and self.world.map:GetLiquid(cell.x, cell.y)
    if liquid == "lava" or Input.GetKeyDown("r") then
        return self:Land(self.world.start)
    elseif self:IsSolid(cell.x, cell.y) then -- lava has hardened on him, or sand has buried him
        return self:Land(at)
    end

    local way = (held("d", "right") and 1 or 0) - (held("a", "left") and 1 or 0)
    local stick = Input.GetGamepadAxis("left_x")
    if math.abs(stick) > 0.3 then way = stick > 0 and 1 or -1 end
    local is_standing = Physics.Raycast(at + Vector2(-0.25, 0), DOWN, 0.85) or Physics.Raycast(at + Vector2(0.25, 0), DOWN, 0.85)
    velocity.x = velocity.x + (way * SPEED * (liquid and 0.55 or 1) - velocity.x) * 0.25
    velocity.y = math.min(velocity.y, liquid and 4 or MAX_FALL)
    if (held("space", "w", "up") or Input.GetGamepadButton("a")) and (is_standing or liquid) then
        if is_standing and velocity.y > -SWIM then Audio.Play("jump", { volume = 0.5 }) end
        velocity.y = is_standing and -JUMP or -SWIM
    elseif is_standing and way ~= 0 and self:FacesStep(at, way) then
        velocity.y = -HOP
    end
    if at.x < 1 then velocity.x = math.max(velocity.x, 0) end
    if at.x > self.world.map.width - 1 then velocity.x = math.min(velocity.x, 0) end
    self.body:SetVelocity(velocity)

    if way ~= 0 then self.sprite.scale_x = way * self.sprite.scale_y end
    self.sprite.animation = not is_standing and "jump" or way ~= 0 and "run" or "stand"
end

function Legs:IsSolid(x, y)
    return (self.world.map:GetCell("solid", x, y) or 0) ~= 0
end

-- Stands the miner in the first gap at or above a place. Physics would let him sink through rock.
function Legs:Land(place)
    local cell = self.world.map:WorldToCell(place.x, place.y)
    while self:IsSolid(cell.x, cell.y) or self:IsSolid(cell.x, cell.y - 1) do cell.y = cell.y - 1 end
    self.body:SetPosition(cell.x + 0.5, cell.y + 0.2)
    self.body:SetVelocity(0, 0)
end

function Legs:FacesStep(at, way)
    local ahead = Vector2(way, 0)
    return Physics.Raycast(at + Vector2(0, 0.4), ahead, 1) and not Physics.Raycast(at + Vector2(0, -0.6), ahead, 1.2)
end
