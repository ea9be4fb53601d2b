-- The fight round the player: enemies, the sparks that fly at them, and the gems that they leave.

local HEARTS = 5
local MAX_ENEMIES = 60
local RING, FORGET = 19, 30 -- enemies appear just off screen, and what is left further behind is gone
local SPARK_RANGE, SPARK_SPEED, MAGNET = 9, 0.28, 3.5

-- Keeps the items of a list for which `stays` is true, in their order.
local function sift(list, stays)
    local kept = {}
    for _, item in ipairs(list) do
        if stays(item) then kept[#kept + 1] = item end
    end
    return kept
end

local function toward(from, to, step) return (to - from) * (step / math.max((to - from):Length(), step)) end

local function draw(image, at, order) Image.DrawEx(image, at.x, at.y, 0, 6.25, 6.25, 0.5, 0.5, 255, 255, 255, 255, order) end

Swarm = {}

function Swarm:OnStart()
    self.progress = Actor.Find("world"):GetComponent("World").progress
    self.body = self.actor:GetComponent("Rigidbody")
    self.sprite = self.actor:GetComponent("SpriteRenderer")
    self.enemies, self.sparks, self.gems, self.safe_until = {}, {}, {}, 0
end

function Swarm:OnUpdate()
    local frame, level = Application.GetFrame(), self.progress.level
    self.at = self.body:GetPosition()
    if frame % math.max(32 - 3 * level, 6) == 0 and #self.enemies < MAX_ENEMIES then self:Spawn() end
    if frame % math.max(40 - 3 * level, 10) == 0 then self:Fire() end
    self.sparks = sift(self.sparks, function(spark) return self:MoveSpark(spark) end)
    self.enemies = sift(self.enemies, function(enemy) return self:Meet(enemy) end)
    self.gems = sift(self.gems, function(gem) return self:MoveGem(gem) end)
    self.sprite.a = frame < self.safe_until and frame // 4 % 2 == 0 and 90 or 255
end

function Swarm:Spawn()
    local enemy = Actor.Instantiate(math.random(3) == 1 and "ghost" or "bat"):GetComponent("Enemy")
    local side = Vector2(math.random() - 0.5, math.random() - 0.5)
    enemy.at, enemy.swarm = self.at + side * (RING / side:Length()), self
    local transform = enemy.actor:GetComponent("Transform")
    transform.x, transform.y = enemy.at.x, enemy.at.y
    table.insert(self.enemies, enemy)
end

function Swarm:Nearest(at, reach)
    local nearest
    for _, enemy in ipairs(self.enemies) do
        local distance = (enemy.at - at):Length()
        if distance < reach then nearest, reach = enemy, distance end
    end
    return nearest
end

function Swarm:Fire()
    local target = self:Nearest(self.at, SPARK_RANGE)
    if target then table.insert(self.sparks, { at = self.at, step = toward(self.at, target.at, SPARK_SPEED), life = 45 }) end
end

function Swarm:MoveSpark(spark)
    spark.at, spark.life = spark.at + spark.step, spark.life - 1
    draw("spark", spark.at, 30)
    local hit = self:Nearest(spark.at, 0.8)
    if hit then hit.health, hit.at = hit.health - 1, hit.at + spark.step * 2 end
    return not hit and spark.life > 0
end

-- Returns whether the enemy is still there.
function Swarm:Meet(enemy)
    local distance = (enemy.at - self.at):Length()
    if distance < 0.6 then self:Hurt() end
    if enemy.health <= 0 then
        self.progress.defeated = self.progress.defeated + 1
        self:Drop(enemy.at)
    end
    local stays = enemy.health > 0 and distance >= 0.6 and distance < FORGET
    if not stays then Actor.Destroy(enemy.actor) end
    return stays
end

-- Losing the last heart costs every level, but the journey goes on from the same spot.
function Swarm:Hurt()
    local progress, frame = self.progress, Application.GetFrame()
    if frame < self.safe_until then return end
    Audio.Play("hurt")
    progress.hearts, self.safe_until = progress.hearts - 1, frame + 60
    if progress.hearts == 0 then
        progress.hearts, progress.level, progress.gems = HEARTS, 1, 0
        self.safe_until, self.fell_at = frame + 180, frame
    end
end

function Swarm:Drop(at) table.insert(self.gems, { at = at, life = 1800 }) end

function Swarm:GemsNeeded() return 3 + 2 * self.progress.level end

function Swarm:MoveGem(gem)
    local progress, distance = self.progress, (gem.at - self.at):Length()
    if distance < MAGNET then gem.at = gem.at + toward(gem.at, self.at, 0.2) end
    gem.life = gem.life - 1
    draw("gem", gem.at, 5)
    if distance > 0.4 then return gem.life > 0 and distance < FORGET end
    progress.gems = progress.gems + 1
    Audio.Play("gem", { volume = 0.6, pitch = 1 + progress.gems / self:GemsNeeded() / 2 })
    if progress.gems >= self:GemsNeeded() then
        progress.gems, progress.level, progress.hearts = 0, progress.level + 1, math.min(progress.hearts + 1, HEARTS)
    end
    return false
end
