-- The left mouse button digs, and the right one places what the keys 1 to 9 or the wheel select.

local things = require("lib.things")

local REACH, TICKS_PER_SWING = 9, 5

Tools = {}

function Tools:OnStart()
    self.world = Actor.Find("world"):GetComponent("World")
    self.map = self.world.map
    self.body = self.actor:GetComponent("Rigidbody")
    self.selected, self.next_swing = 1, 0
    self.mined, self.debris = self.world.progress.mined, {}
end

function Tools:OnUpdate()
    for slot = 1, #things.hotbar do
        if Input.GetKeyDown(tostring(slot)) then self.selected = slot end
    end
    local notches = Input.GetMouseWheel().y
    if notches ~= 0 then self.selected = (self.selected - 1 + (notches < 0 and 1 or -1)) % #things.hotbar + 1 end
    self:MoveDebris()

    local pointer = Camera.ScreenToWorld(Input.GetMousePosition())
    local x, y = math.floor(pointer.x), math.floor(pointer.y)
    if (pointer - self.body:GetPosition()):Length() > REACH or not self.map:InBounds(x, y) then return end
    Image.DrawEx("pixel", x, y, 0, 100, 100, 0, 0, 255, 255, 255, 60, 50)

    if Input.GetMouseButton("left") and Application.GetFrame() >= self.next_swing then
        self.next_swing = Application.GetFrame() + TICKS_PER_SWING
        -- The four cells round the pointer, so that one sweep makes a tunnel to walk through.
        local left, top = math.floor(pointer.x - 0.5), math.floor(pointer.y - 0.5)
        local debris = #self.debris
        for index = 0, 3 do self:Dig(left + index % 2, top + index // 2) end
        if #self.debris > debris then Audio.Play("dig", { pitch = 0.9 + (x + y) % 3 / 10 }) end
    elseif Input.GetMouseButton("right") then
        self:Place(x, y, things.hotbar[self.selected])
    end
end

function Tools:Dig(x, y)
    local block, behind = self.map:GetTerrain("solid", x, y), self.map:GetTerrain("ground", x, y)
    if block == nil or block == "bedrock" then return end
    self.map:SetTerrain("decor", x, y, "")
    if block ~= "" then
        self.map:SetTerrain("solid", x, y, "")
        self.mined[block] = (self.mined[block] or 0) + 1
        self:Scatter(x, y, block)
        local above = self.map:GetTerrain("decor", x, y - 1)
        if above and not above:find("torch") then self.map:SetTerrain("decor", x, y - 1, "") end
    elseif behind == "trunk" or behind == "leaves" then
        self.map:SetTerrain("ground", x, y, "")
        self:Scatter(x, y, behind)
    end
end

function Tools:Place(x, y, item)
    if self.map:GetCell("solid", x, y) ~= 0 then return end
    if item.kind == "decor" then
        if self.map:SetTerrain("decor", x, y, item.name) then Audio.Play("place", { pitch = 1.5 }) end
    elseif item.kind == "liquid" then
        self.map:SetLiquid(x, y, item.name, 255)
    else
        -- A body inside a block is not pushed out, so never build on the miner.
        local gap = self.map:GetCellCenter(x, y) - self.body:GetPosition()
        if math.abs(gap.x) < 0.86 and math.abs(gap.y) < 1.26 then return end
        self.map:SetTerrain("decor", x, y, "")
        self.map:SetTerrain("solid", x, y, item.name)
        Audio.Play("place")
    end
end

function Tools:Scatter(x, y, terrain)
    for _ = 1, 4 do
        table.insert(self.debris, {
            x = x + math.random(), y = y + math.random(),
            speed_x = (math.random() - 0.5) * 0.15, speed_y = -math.random() * 0.18,
            ticks = math.random(14, 26), color = things.colors[terrain] or things.colors.stone,
        })
    end
end

function Tools:MoveDebris()
    for index = #self.debris, 1, -1 do
        local bit = self.debris[index]
        bit.x, bit.y, bit.speed_y, bit.ticks = bit.x + bit.speed_x, bit.y + bit.speed_y, bit.speed_y + 0.014, bit.ticks - 1
        Image.DrawEx("pixel", bit.x, bit.y, 0, 19, 19, 0.5, 0.5, bit.color[1], bit.color[2], bit.color[3], 255, 15)
        if bit.ticks == 0 then table.remove(self.debris, index) end
    end
end
