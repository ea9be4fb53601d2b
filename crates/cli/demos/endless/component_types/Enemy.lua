-- Flies at the player, over any obstacle. The swarm sets `at` and `swarm`.

Enemy = { speed = 1, health = 1 }

function Enemy:OnStart()
    self.transform = self.actor:GetComponent("Transform")
    self.phase = math.random(60)
end

function Enemy:OnUpdate()
    local way, beat = self.swarm.at - self.at, Application.GetFrame() + self.phase
    way = way / math.max(way:Length(), 0.1)
    local sway = Vector2(-way.y, way.x) * (math.abs(beat % 60 - 30) - 15) / 20
    self.at = self.at + (way + sway) * self.speed * Application.GetDeltaTime()
    self.transform.x, self.transform.y = self.at.x, self.at.y
end
