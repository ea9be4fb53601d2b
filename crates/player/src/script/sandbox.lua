-- Removes the ways out of the sandbox, and stops scripts from catching the error of a passed limit.
local host = ...
local error, select, type, rawget = error, select, type, rawget
local raw_pcall, raw_xpcall, raw_load, raw_setmetatable = pcall, xpcall, load, setmetatable
local create, resume, close = coroutine.create, coroutine.resume, coroutine.close
local randomseed = math.randomseed

dofile, loadfile, string.dump = nil, nil, nil
os = { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time }

randomseed(0)
function math.randomseed(seed, ...)
    return randomseed(seed or 0, ...)
end

-- Every function that catches errors raises them again once a limit is spent. Errors from the host
-- become strings with a file and a line, like Lua's own.
local function caught(ok, ...)
    if ok then return ok, ... end
    host.check_limits()
    return ok, host.describe((...))
end

function pcall(...)
    if select("#", ...) == 0 then error("pcall needs a function", 2) end
    return caught(raw_pcall(...))
end

function xpcall(body, handler, ...)
    if type(handler) ~= "function" then error("xpcall needs a function as its handler", 2) end
    -- Hooks are off while a hook's own error is handled, so the handler could loop for ever.
    local function guarded(problem)
        if host.is_spent() then return problem end
        return handler(host.describe(problem))
    end
    return caught(raw_xpcall(body, guarded, ...))
end

function load(chunk, name, _, ...)
    return caught(raw_load(chunk, name, "t", ...))
end

local function unwrap(ok, ...)
    if ok then return ... end
    error(host.describe((...)), 0)
end

-- A coroutine that dies in a hook keeps hooks off while it closes its variables. The pcall turns
-- them back on. Each coroutine also counts its instructions from zero, so making one is charged.
local function protected(body)
    if type(body) ~= "function" then error("a coroutine needs a function", 3) end
    host.charge()
    return function(...) return unwrap(raw_pcall(body, ...)) end
end

function coroutine.create(body) return create(protected(body)) end
function coroutine.resume(...) return caught(resume(...)) end
function coroutine.close(thread) return caught(close(thread)) end
function coroutine.wrap(body)
    local thread = create(protected(body))
    return function(...) return unwrap(caught(resume(thread, ...))) end
end

function setmetatable(object, metatable)
    if type(object) ~= "table" then error("setmetatable needs a table, found " .. type(object), 2) end
    if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
        error("__gc is not available: finalizers run outside the script limits", 2)
    end
    return raw_setmetatable(object, metatable)
end

local modules, loading = {}, {}
function require(name)
    if loading[name] then error("require: module '" .. name .. "' requires itself", 2) end
    if modules[name] == nil then
        local chunk = host.load_module(name)
        loading[name] = true
        local _ <close> = raw_setmetatable({}, { __close = function() loading[name] = nil end })
        local module = chunk(name)
        modules[name] = module == nil or module
    end
    return modules[name]
end

local function printer(write)
    local concat, tostring = table.concat, tostring
    return function(...)
        local parts = { ... }
        for index = 1, select("#", ...) do parts[index] = tostring(parts[index]) end
        write(concat(parts, "\t") .. "\n")
    end
end
print = printer(host.print)
Debug = { Log = printer(host.log) }
