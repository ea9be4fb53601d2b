-- The buildings. Sizes are cells along the two diamond axes: w runs down to the right, h down to the left.

local kinds = {
    { name = "hut", w = 1, h = 1 },
    { name = "house", w = 2, h = 2 },
    { name = "barn", w = 2, h = 3 },
    { name = "hall", w = 4, h = 2 },
    { name = "tower", w = 1, h = 1 },
}

for _, kind in ipairs(kinds) do
    kinds[kind.name] = kind
    kind.turned = kind.w == kind.h and kind or { name = kind.name .. "_turned", w = kind.h, h = kind.w, turned = kind }
end

return kinds
