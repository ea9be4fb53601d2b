-- The time of day, and everything behind the map. T makes time fly.

local ORDER = -1000
local HORIZON = 80 -- the row that the far hills stand round

local function mix(a, b, share)
    return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share, a[3] + (b[3] - a[3]) * share }
end

-- Draws an image by its top-left corner, at a size in cells.
local function stamp(name, x, y, width, height, color, alpha)
    local pixels_x, pixels_y = Image.GetSize(name)
    Image.DrawEx(name, x, y, 0, 100 * width / pixels_x, 100 * height / pixels_y, 0, 0, color[1], color[2], color[3], alpha or 255, ORDER)
end

Sky = { hour = 12, seconds_per_day = 240 }

function Sky:OnStart()
    self.world = self.actor:GetComponent("World")
end

function Sky:OnUpdate()
    local speed = Input.GetKey("t") and 40 or 1
    self.hour = (self.hour + speed * 24 * Application.GetDeltaTime() / self.seconds_per_day) % 24
end

-- 1 by day and 0 by night, with two hours between.
function Sky:Daylight()
    return math.min(1, math.max(0, (7 - math.abs(self.hour - 12)) / 2))
end

function Sky:Brightness()
    return 0.3 + 0.7 * self:Daylight()
end

function Sky:OnLateUpdate()
    local corner, size, day = self.world.top_left, Camera.GetViewSize(), self:Daylight()
    if corner.y > 130 then return end -- deep down the walls hide it all

    local dusk = 1 - math.abs(2 * day - 1)
    local haze = mix(mix({ 90, 110, 220 }, { 215, 235, 255 }, day), { 255, 150, 90 }, dusk)
    stamp("pixel", corner.x, corner.y, size.x, size.y, mix({ 25, 35, 130 }, { 80, 150, 240 }, day))
    stamp("haze", corner.x, corner.y, size.x, size.y * 0.6, haze)
    stamp("pixel", corner.x, corner.y + size.y * 0.6 - 0.1, size.x, size.y * 0.4 + 0.1, haze)

    for star = 1, day < 1 and 70 or 0 do
        local x, y = star * 7919 % 601 / 601, star * star * 104729 % 397 / 397
        stamp("pixel", corner.x + x * size.x, corner.y + y * size.y / 2, 1 / 8, 1 / 8, { 255, 255, 255 }, 255 * (1 - day))
    end
    local way = (self.hour - 6) % 12 / 12 -- of the sun or the moon, from left to right
    local is_sun = self.hour >= 6 and self.hour < 18
    stamp("disc", corner.x + way * size.x - 2, corner.y + 2 + (2 * way - 1) ^ 2 * size.y / 3, 4, 4, is_sun and { 255, 236, 150 } or { 225, 235, 255 })

    -- Far things move less than the camera does.
    local function row_of(name, nearness, drift, width, spacing, y, height, color)
        local first = corner.x - (corner.x * nearness + drift) % spacing
        for x = first, corner.x + size.x, spacing do
            stamp(name, x, corner.y + y + (HORIZON - corner.y) * nearness, width, height, color)
        end
    end
    local wind = Application.GetFrame() / 300
    row_of("cloud", 0.1, wind, 6, 27, 1.5, 2.25, mix(haze, { 255, 255, 255 }, day))
    row_of("cloud", 0.15, wind * 2 + 9, 8, 41, 3.5, 3, mix(haze, { 255, 255, 255 }, day))
    row_of("mountains", 0.15, 0, 64, 64, 2.5, 26, mix(haze, { 95, 125, 185 }, 0.55))
    row_of("hills", 0.35, 0, 64, 64, 4.5, 24, mix(haze, { 60, 125, 115 }, 0.7))
end
