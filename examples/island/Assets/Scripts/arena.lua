-- The boss fights only while Pip is inside this trigger.
local properties = Script.Properties({ boss = Script.Object() })

local function tell_boss(message)
    if GameObject.Exists(properties.boss) then
        GameObject.Send(properties.boss, message)
    end
end

function OnTriggerEnter(id, other)
    tell_boss("Wake")
end

function OnTriggerExit(id, other)
    tell_boss("Rest")
end
