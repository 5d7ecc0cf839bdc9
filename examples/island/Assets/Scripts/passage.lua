-- A boat or a door that leads to another scene.
local properties = Script.Properties({
    scene = "",
    arrival = "Start", -- the object there at which Pip appears
    question = "", -- asked before leaving, unless it is empty
    lenses = 0, -- how many Pip needs
    refusal = "", -- shown with fewer
})

local dialog = require("dialog")
local stage = require("stage")

local function offer()
    local question, choices = properties.question, { "Set sail", "Not yet", cancel = 2 }
    if question == "" or dialog.ask(question, choices) == "Set sail" then
        stage.travel(properties.scene, properties.arrival)
    end
end

function OnTriggerEnter(id, other)
    if Persistent.game.lenses < properties.lenses then
        stage.say(properties.refusal, 3)
    else
        Time.Run(offer)
    end
end
