-- A checkpoint. Pip comes back to this object, so each needs a name of its own.
local progress = require("progress")
local stage = require("stage")

local function light(id)
    GameObject.SetActive(GameObject.Find("Flame", id), true)
end

function Start(id)
    if Persistent.game.checkpoint == GameObject.GetName(id) then
        light(id)
    end
end

function OnTriggerEnter(id, other)
    local name = GameObject.GetName(id)
    if Persistent.game.checkpoint == name then
        return
    end
    Persistent.game.checkpoint = name
    Log.Print("Lit the " .. name .. ": " .. progress.summary())
    light(id)
    Audio.PlayOneShot("kindle")
    stage.burst("Sparkle", 6, GameObject.Find("Flame", id), 0)
    GameObject.Send(stage.saver, "Save")
end
