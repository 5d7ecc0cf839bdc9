-- A fish or a pearl. Once taken it stays gone, in later visits and in saved games.
local properties = Script.Properties({
    count = "fish", -- what it adds to: "fish" or "pearls"
    sound = Script.Asset(),
})

local progress = require("progress")
local stage = require("stage")

local number

function Start(id)
    number = progress.number_treasure()
    if progress.is_taken(number) then
        GameObject.Destroy(id)
    end
end

function OnTriggerEnter(id, other)
    progress.take(number, properties.count)
    Audio.PlayOneShot(properties.sound)
    stage.burst("Sparkle", 3, id, 0)
    stage.refresh_hud()
    GameObject.Destroy(id)
end
