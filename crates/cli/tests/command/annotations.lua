-- Holds the annotations to the bindings, by calling every annotated function with good and bad
-- arguments. It prints each disagreement. `CALLS` and `FIELDS` come from the annotations.

local BAD = coroutine.create(print) -- no call takes a thread
local PLAYERS_CLASSES = { Camera = true, Image = true, Physics = true, Rigidbody = true, Text = true }
local map, actor

local BY_NAME = {
    layer = "solid", terrain = "wall", kind = "water", brush = "wall", name = "wall", a = "water", b = "lava",
    key = "a", button = 1, order = 1, type = "Transform", template = "none", text = "", delta = "", value = 1,
    ids = { 1 }, names = { "wall" }, values = { 1 }, shapes = {}, terrains = {}, footprints = {},
    footprint = { x = 1, y = 1, w = 1, h = 1 }, goals = { 1, 1 }, color = { 1, 2, 3 }, flips = {}, rule = true,
    options = {}, overrides = {},
}
local BY_TYPE = { integer = 1, number = 1, boolean = true, string = "a", Vector2 = Vector2(1, 1) }

---A value that a parameter takes.
local function sample(call, parameter)
    if parameter.name == "name" and call.name:find("Data") then return "health" end
    if parameter.name == "name" and call.class == "Image" then return "dynamic:a" end
    if parameter.name == "options" and call.name:find("^Compute") then return { image = "dynamic:a" } end
    if parameter.name == "kind" and call.name == "SetLiquid" then return "" end
    if parameter.name == "name" and call.class == "Audio" then return "tone" end
    if parameter.name == "map" then return map end
    if parameter.type:find("^Gamepad") then return parameter.name == "axis" and "left_x" or "a" end
    if parameter.name == "clip" then return map:Copy("solid", 1, 1, 1, 1) end
    if parameter.name == "a" and call.class ~= "Tilemap" or parameter.name == "b" and call.class ~= "Tilemap" then return 1 end
    if parameter.type:find("^Snapshot") then return map:Snapshot() end
    return BY_NAME[parameter.name] or BY_TYPE[parameter.type:match("^%w+")]
end

---What a call returns or raises, as text.
local function attempt(object, call, arguments, count)
    local all = call.is_method and { object } or {}
    local first = #all
    table.move(arguments, 1, count, first + 1, all)
    local is_ok, result = pcall(object[call.name], table.unpack(all, 1, first + count))
    return is_ok, tostring(result):match("^[^\n]*")
end

local function check(object, call)
    local count = #call.parameters
    local function with(place, value, passed)
        local arguments = {}
        for index, parameter in ipairs(call.parameters) do arguments[index] = sample(call, parameter) end
        arguments[place] = value
        return attempt(object, call, arguments, passed or count + 1)
    end
    local function report(...) print(call.class, call.name, ...) end

    for place, parameter in ipairs(call.parameters) do
        local fields = FIELDS[parameter.type:match("^%w+Options")]
        if fields then
            local known, list = {}, select(2, with(place, { no_such_option = 1 })):match("the options are (.*)")
            for name in (list or ""):gmatch("[%w_]+") do known[#known + 1] = name end
            table.sort(known)
            if table.concat(known, " ") ~= fields then report("has the options", table.concat(known, " ")) end
        end

        -- The player's own calls give both numbers of a pair one name, such as `position`.
        local is_in_pair = PLAYERS_CLASSES[call.class] and ("_" .. parameter.name):find("_[xy]$")
        local named, said = ": " .. parameter.name .. ": found ", select(2, with(place, BAD))
        if not (said:find(is_in_pair and "found a thread" or named, 1, true) or parameter.type == "any") then
            report(parameter.name, "has another name:", said)
        end

        -- Optional parameters are left out together, from the first of them on.
        local is_first_optional = parameter.is_optional and not (call.parameters[place - 1] or {}).is_optional
        if is_first_optional and select(2, with(place, nil, place - 1)):find(named, 1, true) then
            report(parameter.name, "is not optional")
        elseif not parameter.is_optional and with(place, nil) then
            report(parameter.name, "is optional")
        end
    end
    if select(2, with(count + 1, BAD)):find("found a thread") then report("has one more parameter") end

    -- One vector stands for each pair, and moves a bad argument after it along.
    if call.overload then
        local arguments = {}
        for index, parameter in ipairs(call.overload) do
            arguments[index] = parameter.type == "Vector2" and Vector2(1, 1) or sample(call, parameter)
        end
        local is_ok, said = attempt(object, call, arguments, #call.overload)
        if is_ok ~= with(count + 1, nil) or said:find("found a Vector2") then report("takes no vectors:", said) end
    end
end

local function check_class(class, object)
    for _, call in ipairs(CALLS) do
        local is_last = call.name == "MakeEndless" or call.name == "OnDestroy"
        if call.class == class and object[call.name] and not is_last then check(object, call) end
    end
end

Probe = {}

function Probe:OnStart()
    actor, map = self.actor, Actor.Find("world"):GetComponent("Tilemap")
    map:DefineData("health", { type = "u8" })
    local navigator = map:Navigator()
    check_class("Navigator", navigator)
    check_class("FlowField", navigator:FlowField({ 20, 3 }))
    check_class("Sight", map:ComputeSight(1, 1, 1))
    check_class("Tilemap", map)
    check_class("Rigidbody", actor:GetComponent("Rigidbody"))
    for _, class in ipairs({ "Input", "Camera", "Physics", "Image", "Text", "Audio", "Saves", "Actor" }) do
        check_class(class, _G[class])
    end
    check_class("ActorRef", actor)

    local has_checked_chunk
    local function generator(chunk)
        if not has_checked_chunk then check_class("Chunk", chunk) end
        has_checked_chunk = true
    end
    local fresh = Actor.Find("other"):GetComponent("Tilemap")
    for _, call in ipairs(CALLS) do
        if call.name == "MakeEndless" then check(map, call) end
    end
    fresh:DefineData("health", { type = "u8" })
    fresh:MakeEndless({ generator = generator })
    fresh:WaitFor(0, 0)
    print("checked", has_checked_chunk)
end
