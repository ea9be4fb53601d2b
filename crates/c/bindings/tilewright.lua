-- Tilewright for LÖVE, over LuaJIT's FFI. Its calls have the names of docs/lua.md; docs/c.md lists them.
-- `tilewright.C` is the whole C library, and `map.handle` is a map's TwMap.

local ffi = require("ffi")
ffi.cdef(require((...) .. "_declarations"))

local FILE = ({ Windows = "tilewright_c.dll", OSX = "libtilewright_c.dylib" })[ffi.os] or "libtilewright_c.so"
local is_in_game = love.filesystem.getInfo(FILE) and not love.filesystem.isFused()
local C = ffi.load(is_in_game and love.filesystem.getRealDirectory(FILE) .. "/" .. FILE or "tilewright_c")

local function check(status)
    if status ~= C.TW_OK then error(ffi.string(C.tw_last_error()), 3) end
end

-- The FFI would silently cut a fraction, or wrap a number that is too large.
local function integer(value, least, most)
    least, most = least or -2 ^ 31, most or 2 ^ 31 - 1
    if type(value) == "number" and value % 1 == 0 and value >= least and value <= most then return value end
    error(("found %s, expected an integer from %d to %d"):format(tostring(value), least, most), 3)
end

local function cell(x, y) return { integer(x), integer(y) } end
local function rect(x, y, width, height) return { integer(x), integer(y), integer(width, 0), integer(height, 0) } end
local function point(at) return { x = at.x, y = at.y } end

-- Calls a function whose last parameter gets one value of a type. For a cell that is not there it gives nil.
local function get(type, call, ...)
    local arguments, result = { ... }, ffi.new(type .. "[1]")
    arguments[select("#", ...) + 1] = result
    local status = call(unpack(arguments, 1, select("#", ...) + 1))
    if status == C.TW_NO_CELL then return nil end
    check(status)
    -- A struct is copied, since an element does not keep its array alive.
    return type:find("^Tw") and ffi.new(type, result[0]) or result[0]
end

-- Calls `call(items, capacity, count)` with a buffer that is long enough. It gives the status, the items and their count.
local function list(type, call)
    local capacity, count = 256, ffi.new("size_t[1]")
    while true do
        local items = ffi.new(type .. "[?]", capacity)
        local status = call(items, capacity, count)
        if status ~= C.TW_SHORT_BUFFER then return status, items, tonumber(count[0]) end
        capacity = tonumber(count[0])
    end
end

local function text(call, handle, ...)
    local more = ...
    local status, characters = list("char", function(...)
        if more then return call(handle, more, ...) else return call(handle, ...) end
    end)
    check(status)
    return ffi.string(characters)
end

-- Copies a table of options into a struct. `fields` has the struct's field for each option, or false if the caller reads it.
local function configure(struct, options, fields)
    for name, value in pairs(options or {}) do
        if fields[name] == nil then error("there is no option " .. tostring(name), 3) end
        if fields[name] then struct[fields[name]] = value end
    end
    return struct
end

local Map = {}
Map.__index = Map

local function layer(map, name)
    map.layers[name] = map.layers[name] or get("TwLayer", C.tw_map_find_layer, map.handle, name)
    return map.layers[name]
end

local function terrain(map, name)
    return name == "" and ffi.new("TwTerrain") or get("TwTerrain", C.tw_map_find_terrain, map.handle, name)
end

local function liquid_kind(map, name) return name == "" and 0 or get("uint8_t", C.tw_map_find_liquid, map.handle, name) end
local function data(map, name) return map.data[name] or error("there is no data named " .. tostring(name), 3) end

function Map:Commit() check(C.tw_map_commit(self.handle)) end
function Map:GetHash() return bit.tohex(get("uint64_t", C.tw_map_get_hash, self.handle), 16) end
function Map:Destroy() check(C.tw_map_destroy(ffi.gc(self.handle, nil))) end

-- Cells and terrain

function Map:WorldToCell(x, y) return point(get("TwCell", C.tw_map_world_to_cell, self.handle, { x, y })) end
function Map:GetCellCenter(x, y) return point(get("TwVec2", C.tw_map_get_cell_center, self.handle, cell(x, y))) end
function Map:IsSolid(x, y) return get("bool", C.tw_map_is_solid, self.handle, cell(x, y)) end
function Map:SetLayerSolid(name, is_solid) check(C.tw_layer_set_solid(layer(self, name), is_solid)) end
function Map:GetValue(name, x, y) return get("uint32_t", C.tw_layer_get_value, layer(self, name), cell(x, y)) end

function Map:GetCell(name, x, y)
    local tile = get("uint32_t", C.tw_layer_get_tile, layer(self, name), cell(x, y))
    return tile and bit.band(tile, C.TW_TILE_ID)
end

function Map:SetCell(name, x, y, id)
    return get("bool", C.tw_layer_set_tile, layer(self, name), cell(x, y), integer(id, 0, C.TW_TILE_ID))
end

function Map:SetValue(name, x, y, value)
    return get("bool", C.tw_layer_set_value, layer(self, name), cell(x, y), integer(value, 0))
end

function Map:GetTerrain(name, x, y)
    local found = get("TwTerrain", C.tw_layer_get_terrain, layer(self, name), cell(x, y))
    return found and (found.id == 0 and "" or text(C.tw_terrain_get_name, found))
end

function Map:SetTerrain(name, x, y, brush)
    return get("bool", C.tw_layer_set_terrain, layer(self, name), cell(x, y), terrain(self, brush))
end

function Map:FillRect(name, x, y, width, height, brush)
    return tonumber(get("uint64_t", C.tw_layer_fill_rect, layer(self, name), rect(x, y, width, height), terrain(self, brush)))
end

function Map:FillCircle(name, x, y, radius, brush)
    return tonumber(get("uint64_t", C.tw_layer_fill_circle, layer(self, name), cell(x, y), integer(radius, 0), terrain(self, brush)))
end

-- A game's own data

function Map:DefineData(name, options)
    local types = { bool = C.TW_DATA_BOOL, u8 = C.TW_DATA_U8, u16 = C.TW_DATA_U16, u32 = C.TW_DATA_U32, i32 = C.TW_DATA_I32, f32 = C.TW_DATA_F32 }
    local kind = types[options.type] or error("there is no type " .. tostring(options.type), 2)
    self.data[name] = { handle = get("TwData", C.tw_map_define_data, self.handle, name, kind, options.default or 0), type = options.type }
end

function Map:GetData(name, x, y)
    local value = get("double", C.tw_data_get, data(self, name).handle, cell(x, y))
    if value and data(self, name).type == "bool" then return value == 1 end
    return value
end

function Map:SetData(name, x, y, value) return get("bool", C.tw_data_set, data(self, name).handle, cell(x, y), value) end

-- Collision

local function contact(found)
    if not found.is_hit then return nil end
    local material = found.material
    return {
        cell = point(found.cell), normal = point(found.normal), one_way = material.is_one_way, trigger = material.is_trigger,
        friction = material.has_friction and material.friction or nil, bounciness = material.has_bounciness and material.bounciness or nil,
    }
end

local MOVE = {
    step_height = "step_height", max_slope = "max_slope", drop_through = "drops_through", top_down = "is_top_down",
    frontier_is_wall = "frontier_is_wall", rides = "rides",
}

function Map:MoveBox(x, y, width, height, dx, dy, options)
    local how, moved = configure(C.tw_default_move_options(), options, MOVE), ffi.new("TwMoved")
    local status, cells, count = list("TwCell", function(cells, capacity, count)
        local status = C.tw_map_move_box(self.handle, { { x, y }, { width, height } }, { dx, dy }, how, moved, cells, capacity)
        count[0] = moved.trigger_count
        return status
    end)
    check(status)
    local triggers = {}
    for i = 1, count do triggers[i] = point(cells[i - 1]) end
    return {
        x = moved.center.x, y = moved.center.y, stuck = moved.is_stuck, triggers = triggers,
        ground = contact(moved.ground), wall = contact(moved.wall), ceiling = contact(moved.ceiling),
    }
end

function Map:Raycast(x, y, dx, dy, distance)
    local hit = get("TwRayHit", C.tw_map_cast_ray, self.handle, { x, y }, { dx, dy }, distance)
    local found = contact(hit.contact)
    if found then found.point, found.distance = point(hit.point), hit.distance end
    return found
end

-- Liquid

local function liquid(map, x, y)
    local found = ffi.new("TwLiquid")
    check(C.tw_map_get_liquids(map.handle, rect(x, y, 1, 1), found, 1))
    return found
end

function Map:GetLiquid(x, y) return text(C.tw_map_get_liquid_name, self.handle, liquid(self, x, y).kind) end
function Map:GetLiquidAmount(x, y) return liquid(self, x, y).amount end

function Map:SetLiquid(x, y, kind, amount)
    check(C.tw_map_set_liquid(self.handle, cell(x, y), { liquid_kind(self, kind), integer(amount or 0, 0, 255) }))
end

function Map:StepLiquid(options)
    local how = configure(C.tw_default_step_options(), options, { budget = "budget", level = "levels_pools", harden = false })
    how.harden = terrain(self, options and options.harden or "")
    return { active = tonumber(get("uint64_t", C.tw_map_step_liquid, self.handle, how)) }
end

-- Paths and sight

local Navigator = {}
Navigator.__index = Navigator

function Map:Navigator(options)
    local how = configure(C.tw_default_navigator_options(), options, { size = "size", side_view = "is_side_view" })
    local handle = ffi.gc(get("TwNavigator", C.tw_map_create_navigator, self.handle, how), C.tw_navigator_destroy)
    return setmetatable({ handle = handle, map = self }, Navigator)
end

function Navigator:FindPath(x1, y1, x2, y2, options)
    local how = configure(ffi.new("TwPathOptions"), options, { budget = "budget", nearest = "takes_nearest", any_angle = "is_any_angle" })
    local cost = ffi.new("double[1]")
    local status, waypoints, count = list("TwWaypoint", function(waypoints, capacity, count)
        return C.tw_navigator_find_path(self.handle, cell(x1, y1), cell(x2, y2), how, waypoints, capacity, count, cost)
    end)
    if status == C.TW_NO_PATH then return nil, ffi.string(C.tw_last_error()) end
    check(status)
    local path = {}
    for i = 1, count do path[2 * i - 1], path[2 * i] = waypoints[i - 1].cell.x, waypoints[i - 1].cell.y end
    return path, cost[0]
end

function Map:CanSee(x1, y1, x2, y2) return get("bool", C.tw_map_can_see, self.handle, cell(x1, y1), cell(x2, y2)) end

-- Saves and snapshots

function Map:Save(bytes) check(C.tw_map_save(self.handle, bytes or "", #(bytes or ""))) end

function Map:GetSavedData()
    local status, bytes, count = list("uint8_t", function(...) return C.tw_map_get_saved_data(self.handle, ...) end)
    if status == C.TW_NOT_FOUND then return nil end
    check(status)
    return ffi.string(bytes, count)
end

function Map:Load()
    local status = C.tw_map_load_save(self.handle)
    if status ~= C.TW_NOT_FOUND then check(status) end
    return status == C.TW_OK
end

function Map:Snapshot() return ffi.gc(get("TwSnapshot", C.tw_map_create_snapshot, self.handle), C.tw_snapshot_destroy) end
function Map:Restore(snapshot) check(C.tw_map_restore(self.handle, snapshot)) end

-- Drawing

-- Lets `fill(pixels, capacity)` write an image that the map keeps under a key, and returns that image.
local function write_image(map, key, width, height, filter, fill)
    local kept = map.images[key]
    if not kept or kept.pixels:getWidth() ~= width or kept.pixels:getHeight() ~= height then
        kept = { pixels = love.image.newImageData(width, height) }
    end
    check(fill(ffi.cast("TwColor *", kept.pixels:getFFIPointer()), width * height))
    if kept.image then kept.image:replacePixels(kept.pixels) else kept.image = love.graphics.newImage(kept.pixels) end
    kept.image:setFilter(filter)
    map.images[key] = kept
    return kept.image
end

local function texture_image(map, texture)
    if map.images[texture.id] then return map.images[texture.id].image end
    local size = ffi.new("uint32_t[2]")
    check(C.tw_texture_get_size(texture, size, size + 1))
    return write_image(map, texture.id, size[0], size[1], "nearest", function(...) return C.tw_texture_get_pixels(texture, ...) end)
end

function Map:ComputeLight(x, y, width, height, options)
    local fields = { sky = "sky", air_decay = "air_decay", solid_decay = "solid_decay", ambient = "ambient", margin = "margin", image = false, sources = false }
    local how, sources = configure(C.tw_default_light_options(), options, fields), options.sources or {}
    local lamps = ffi.new("TwLamp[?]", integer(#sources / 5))
    for i = 0, #sources / 5 - 1 do
        local lamp_x, lamp_y, red, green, blue = unpack(sources, 5 * i + 1, 5 * i + 5)
        lamps[i] = { cell(math.floor(lamp_x), math.floor(lamp_y)), red, green, blue }
    end
    return write_image(self, options.image, width, height, "linear", function(...)
        how.lamps, how.lamp_count = lamps, #sources / 5
        return C.tw_map_compute_light(self.handle, rect(x, y, width, height), how, ...)
    end)
end

function Map:ComputeLiquid(x, y, width, height, options)
    local resolution, colors = integer(options.resolution or 8, 1, 16), ffi.new("TwColor[127]")
    for kind, color in pairs(options.colors) do
        colors[integer(liquid_kind(self, kind), 1) - 1] = { color[1], color[2], color[3], color[4] or 255 }
    end
    return write_image(self, options.image, width * resolution, height * resolution, "nearest", function(...)
        return C.tw_map_compute_liquid(self.handle, rect(x, y, width, height), resolution, colors, 127, ...)
    end)
end

local VERTEX = { { "VertexPosition", "float", 2 }, { "VertexColor", "byte", 4 }, { "VertexTexCoord", "float", 2 } }
local BLENDS = { [C.TW_BLEND_ADD] = "add", [C.TW_BLEND_SCREEN] = "screen" }

local function reserve(map, vertices, draws)
    map.vertex_capacity, map.draw_capacity, map.draws = vertices, draws, ffi.new("TwDraw[?]", draws)
    map.vertices = love.data.newByteData(vertices * ffi.sizeof("TwVertex"))
    map.mesh = love.graphics.newMesh(VERTEX, vertices, "triangles", "stream")
end

-- Draws the map over the window. `view` has the `x` and `y` in its middle, `pixels_per_unit`, and the `seconds` of animations.
function Map:Draw(view)
    local screen, counts = C.tw_default_view(), ffi.new("size_t[2]")
    screen.width, screen.height = love.graphics.getDimensions()
    screen.center, screen.pixels_per_unit, screen.seconds = { view.x, view.y }, view.pixels_per_unit, view.seconds or 0
    if not self.mesh then reserve(self, 6, 1) end
    local status = C.tw_map_draw(self.handle, screen, self.vertices:getFFIPointer(), self.vertex_capacity, counts, self.draws, self.draw_capacity, counts + 1)
    if status == C.TW_SHORT_BUFFER then
        reserve(self, 2 * tonumber(counts[0]), 2 * tonumber(counts[1]))
        return self:Draw(view)
    end
    check(status)

    self.mesh:setVertices(self.vertices)
    love.graphics.push("all")
    for i = 0, tonumber(counts[1]) - 1 do
        local draw = self.draws[i]
        if draw.vertex_count > 0 then
            love.graphics.setBlendMode(BLENDS[tonumber(draw.blend)] or "alpha")
            self.mesh:setTexture(texture_image(self, draw.texture))
            self.mesh:setDrawRange(draw.first_vertex + 1, draw.vertex_count)
            love.graphics.draw(self.mesh)
        end
    end
    love.graphics.pop()
end

-- Loading

local last_answer -- The library reads it after the callback has returned, so it must not be collected.

local function callback(answer)
    return ffi.cast("TwReadFn", function(_, path, bytes, count)
        last_answer = answer(ffi.string(path))
        if last_answer then bytes[0], count[0] = last_answer, #last_answer end
        return last_answer ~= nil
    end)
end

local read_file = callback(function(path) return (love.filesystem.read(path)) end)
local list_folder = callback(function(path) return table.concat(love.filesystem.getDirectoryItems(path), "\n") end)

-- Loads a map from the game's files. `options` may name a `level`, and a `save` file in LÖVE's save folder.
local function Load(path, options)
    local how = configure(C.tw_default_load_options(), options, { level = "level", save = false })
    local save_file = options and options.save and love.filesystem.getSaveDirectory() .. "/" .. options.save
    if save_file then love.filesystem.createDirectory(".") end
    how.read_file, how.list_folder, how.save_file = read_file, list_folder, save_file
    local handle = ffi.new("TwMap")
    check(C.tw_map_load(path, how, handle))
    last_answer = nil

    local info = get("TwMapInfo", C.tw_map_get_info, ffi.gc(handle, C.tw_map_destroy))
    return setmetatable({
        handle = handle, layers = {}, data = {}, images = {}, infinite = not info.is_bounded, width = info.cells.width,
        height = info.cells.height, cell_size = info.cell_size, tile_width = info.tile_width, tile_height = info.tile_height,
    }, Map)
end
jit.off(Load) -- Compiled code may not call C that calls back.

return { Load = Load, C = C }
