local chaos = require("chaos")

local function hear(id, other, entered)
    local inside = chaos.inside[id]
    assert(GameObject.Exists(other) and inside[other] ~= entered)
    inside[other] = entered
    chaos.events = chaos.events + 1
    if math.random(3) == 1 then
        chaos.act()
    end
end

function Start(id)
    chaos.inside[id] = {}
end

function OnTriggerEnter(id, other)
    hear(id, other, true)
end

function OnTriggerExit(id, other)
    hear(id, other, nil)
end

function OnDestroy(id)
    assert(next(chaos.inside[id]) == nil)
    chaos.inside[id] = nil
end
