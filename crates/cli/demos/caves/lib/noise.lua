-- Smooth noise from math.random, so the seed decides everything.

local noise = {}

local function ease(t) return t * t * (3 - 2 * t) end

-- A list of values in 0..1 for x from 0 to `length`, which wander once every `period` cells.
function noise.line(length, period)
    local line, from, to = {}, nil, math.random()
    for x = 0, length do
        if x % period == 0 then from, to = to, math.random() end
        line[x] = from + (to - from) * ease(x % period / period)
    end
    return line
end

-- A function that gives the next row of a plane of such values each time it is called.
function noise.rows(length, period_x, period_y)
    local y, row, from, to = 0, {}, nil, noise.line(length, period_x)
    return function()
        if y % period_y == 0 then from, to = to, noise.line(length, period_x) end
        local share = ease(y % period_y / period_y)
        for x = 0, length do row[x] = from[x] + (to[x] - from[x]) * share end
        y = y + 1
        return row
    end
end

return noise
