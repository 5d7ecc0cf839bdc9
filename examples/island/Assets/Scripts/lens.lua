-- The prize at the end of a level, which takes Pip home.
local properties = Script.Properties({
    number = 1, -- how many lenses Pip has with this one
    arrival = "", -- the object in the hub at which Pip appears
})

local progress = require("progress")
local stage = require("stage")

local TURN_TIME, CHEER_TIME = 1.2, 2

local function celebrate(id, hero)
    local game = Persistent.game
    game.lenses, game.hearts = math.max(game.lenses, properties.number), progress.MOST_HEARTS
    Log.Print("Found the " .. GameObject.GetName(id) .. ": " .. progress.summary())
    Physics.SetEnabled(id, false)
    GameObject.Send(hero, "Freeze", "Cheer")
    GameObject.Send(stage.hud, "Announce", "The " .. GameObject.GetName(id) .. "!")
    stage.refresh_hud()
    Music.SetVolume(0.1, 0.2)
    Audio.PlayOneShot("fanfare")

    -- Pip turns to the camera, which comes closer, and holds the lens up.
    local yaw, pitch, distance = Camera.GetOrbit()
    Transform.SetRotation(hero, 0, yaw + 180, 0)
    Transform.SetParent(id, hero)
    Transform.SetPosition(id, 0, 2.1, 0)
    Transform.SetScale(id, 0.7, 0.7, 0.7)
    local began = Time.GetTime()
    repeat
        Time.Wait()
        local share = math.min((Time.GetTime() - began) / TURN_TIME, 1)
        Camera.SetOrbit(yaw, pitch + (8 - pitch) * share, distance + (4.5 - distance) * share)
    until share == 1
    Time.Wait(CHEER_TIME)
    Music.SetVolume(1, 1)
    stage.travel("Hub", properties.arrival)
end

-- One that appears on top of Pip is seen for a moment before it is taken.
function Start(id)
    Physics.SetEnabled(id, false)
    Time.After(1.5, function()
        Physics.SetEnabled(id, true)
    end)
end

function OnTriggerEnter(id, hero)
    Time.Run(celebrate, id, hero)
end
