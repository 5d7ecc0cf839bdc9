-- Shows its text while Pip stands near.
local properties = Script.Properties({ text = "" })

local stage = require("stage")

function OnTriggerEnter(id, other)
    Audio.PlayOneShot("tick")
    stage.say(properties.text)
end

function OnTriggerExit(id, other)
    stage.say(nil)
end
