-- Runs a changed file again under a running game. What the file defines is merged into the tables
-- that the game already has, so that functions are replaced and state stays.
local load_module = ...
local _G, next, type, rawequal, rawget, rawset = _G, next, type, rawequal, rawget, rawset
local error, pcall, setmetatable = error, pcall, setmetatable

-- For each file: a copy of what it made when it last ran, and the files that required it as they loaded.
local made, dependents = {}, {}
local modules, loading = {}, {}
-- Each entry takes back one write of the last reload.
local undo = {}

-- The tables in `shared` are the game's own or another file's, and are referred to but not copied.
local function copy(value, shared, copies)
    if type(value) ~= "table" or shared[value] then return value end
    if not copies[value] then
        copies[value] = {}
        for key, item in next, value do copies[value][key] = copy(item, shared, copies) end
    end
    return copies[value]
end

local function shared_tables()
    local shared = {}
    for _, value in next, _G do if type(value) == "table" then shared[value] = true end end
    for _, module in next, modules do if type(module.value) == "table" then shared[module.value] = true end end
    return shared
end

local function write(table, key, value)
    undo[#undo + 1] = { table, key, rawget(table, key) }
    rawset(table, key, value)
end

-- The new functions may hold the new table in a local, so it passes everything on to the running one.
local function forward(new, running)
    for key in next, new do
        if type(key) ~= "string" or key:sub(1, 2) ~= "__" then rawset(new, key, nil) end
    end
    pcall(setmetatable, new, {
        __index = running, __newindex = running,
        __len = function() return #running end, __pairs = function() return next, running end,
    })
end

local merge

-- A value that the file gives as it did before keeps what the game has made of it since.
local function merge_value(running, key, old, new, shared, merged)
    local own = rawget(running, key)
    if rawequal(own, new) then return end
    if type(own) == "table" and type(old) == "table" and type(new) == "table" and not shared[new] then
        merge(own, old, new, shared, merged)
    elseif not (old == new or type(old) == "table" and type(new) == "table" and not shared[new]) then
        write(running, key, new)
    end
end

function merge(running, old, new, shared, merged)
    if merged[new] then return end
    merged[new] = running
    for key in next, old do
        if rawget(new, key) == nil then write(running, key, nil) end
    end
    for key, value in next, new do merge_value(running, key, rawget(old, key), value, shared, merged) end
end

-- Runs a file, and returns its result. If it fails, the globals are as they were.
local function run(file, chunk, name)
    local before = {}
    for key, value in next, _G do before[key] = value end
    local shared = shared_tables()
    loading[#loading + 1] = file
    local is_ok, result = pcall(chunk, name)
    loading[#loading] = nil

    local defined = {}
    for key, value in next, _G do
        if not rawequal(value, before[key]) then defined[key] = value end
    end
    local old = made[file]
    if old or not is_ok then
        for key in next, defined do rawset(_G, key, before[key]) end
    end
    if not is_ok then error(result, 0) end
    for _, module in next, modules do if type(module.value) == "table" then shared[module.value] = true end end
    local new = copy({ globals = defined, result = result }, shared, {})
    if not old then
        made[file] = new
        return result
    end

    local merged = {}
    for key, value in next, defined do merge_value(_G, key, old.globals[key], value, shared, merged) end
    -- A global that has the same value as the running one was not seen above.
    for key, value in next, old.globals do
        if new.globals[key] == nil then new.globals[key] = value end
    end
    if modules[file] then merge_value(modules[file], "value", old.result, result == nil or result, shared, merged) end
    for table, running in next, merged do forward(table, running) end
    write(made, file, new)
end

function require(name)
    local file = type(name) == "string" and name:gsub("%.", "/") .. ".lua"
    local user = loading[#loading]
    if file and user then
        dependents[file] = dependents[file] or {}
        dependents[file][user] = true
    end
    if not modules[file] then
        for _, other in next, loading do
            if other == file then error("require: module '" .. name .. "' requires itself", 2) end
        end
        local value = run(file, load_module(name), name)
        modules[file] = { name = name, value = value == nil or value }
    end
    return modules[file].value
end

local reloader = {}

function reloader.run(file, chunk) run(file, chunk, modules[file] and modules[file].name) end
function reloader.keep() undo = {} end

function reloader.take_back()
    local count = #undo
    for index = count, 1, -1 do rawset(undo[index][1], undo[index][2], undo[index][3]) end
    undo = {}
    return count > 0
end

function reloader.modules()
    local files = {}
    for file in next, modules do files[#files + 1] = file end
    return files
end

function reloader.dependents(file)
    local files = {}
    for user in next, dependents[file] or {} do files[#files + 1] = user end
    return files
end

return reloader
