local story = require("story")

local function note(id, sign, other)
    table.insert(story.events, GameObject.GetName(id) .. sign .. GameObject.GetName(other))
end

function OnTriggerEnter(id, other)
    note(id, "+", other)
    if GameObject.HasTag(id, "brittle") then
        GameObject.Destroy(id)
    end
end

function OnTriggerExit(id, other)
    note(id, "-", other)
end
