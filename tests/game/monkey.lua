-- A module that calls the engine's functions at random, with arguments that are mostly of the right
-- type and often extreme. The module `calls` lists each function with its parameters' types.
local calls = require("calls")
local monkey = { made = 0, worked = 0 }
local random, depth = math.random, 0

local function pick(list)
    return list[random(#list)]
end

local ids = GameObject.FindWithTag("toy")
local extremes = { 0, -0.0, 1e-30, 1 / 4096, 2047, -2048, 4095.9, -4095.9, 65535, -65535, 1e6, 1e30,
    math.huge, -math.huge, 0 / 0, math.maxinteger, math.mininteger }
local words = { "Toy", "toy", "Lift", "Bend", "Elbow", "walk", "beep", "Main", "add", "center",
    "Update", "OnDestroy", "calls", "", "\0", "\xFF\xC3", "a\nb-c d", ("é"):rep(99) }
local makers = {
    Id = function() return pick(ids) end,
    number = function()
        return random(6) == 1 and pick(extremes) or (random() * 1.2 - 0.2) * 2 ^ random(0, 3)
    end,
    integer = function() return random(6) == 1 and pick(extremes) or random(0, 3) end,
    boolean = function() return random(4) > 1 end,
    string = function() return pick(words) end,
    table = function() return {} end,
    ["function"] = function() return monkey.play end,
}
local types = { "Id", "number", "integer", "boolean", "string", "table", "function" }

local function arguments(call, index)
    if index <= #call and random(40) > 1 then
        local make = random(40) > 1 and makers[call[index]] or makers[pick(types)]
        return make(), arguments(call, index + 1)
    end
end

local function note(worked)
    monkey.made = monkey.made + 1
    monkey.worked = monkey.worked + (worked and 1 or 0)
end

function monkey.play()
    if depth < 3 then
        depth = depth + 1
        local call = pick(calls)
        -- Most objects lack what a function needs, so it gets several tries.
        for _ = 1, 4 do
            note(pcall(call[1], arguments(call, 2)))
        end
        depth = depth - 1
    end
end

-- Keeps the scene busy with new toys, and forgets most of the dead.
function monkey.restock()
    GameObject.Spawn("Toy", random(-2, 2), 0, random(-2, 2))
    local dead = pick(ids)
    ids = GameObject.FindWithTag("toy")
    ids[#ids + 1] = dead
    if random(4) == 1 then
        pcall(GameObject.Destroy, pick(ids))
    end
end

return monkey
