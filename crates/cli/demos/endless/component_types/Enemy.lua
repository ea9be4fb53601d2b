-- Flies at the player, over any obstacle. The swarm sets `at` and `swarm`.

Enemy = { look = "bat", speed = 1, health = 1 }

function Enemy:OnStart()
    self.transform = self.actor:GetComponent("Transform")
    self.sprite = self.actor:GetComponent("SpriteRenderer")
    self.phase = math.random(60)
end

function Enemy:OnUpdate()
    local way, beat = self.swarm.at - self.at, Application.GetFrame() + self.phase
    way = way / math.max(way:Length(), 0.1)
    local sway = Vector2(-way.y, way.x) * (math.abs(beat % 60 - 30) - 15) / 20
    self.at = self.at + (way + sway) * self.speed * Application.GetDeltaTime()
    self.transform.x, self.transform.y = self.at.x, self.at.y
    self.sprite.sprite = self.look .. "_" .. beat // 10 % 2
end
