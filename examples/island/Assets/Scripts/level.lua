-- Opens a playable scene, and offers the pause menu.
local properties = Script.Properties({
    title = "",
    music = Script.Asset(),
})

local dialog = require("dialog")
local progress = require("progress")
local stage = require("stage")
local tunes = require("tunes")

local HELP = "PAUSED\n\n✕ jump, again to flap, hold to flutter\n□ spin     △ look ahead"

local function pause()
    Log.Print(("Paused at %.2f, %.2f, %.2f"):format(Transform.GetPosition(stage.hero)))
    Music.SetVolume(0.4, 0.2)
    local answer = dialog.ask(HELP, { "Resume", "Save and quit" })
    Music.SetVolume(1, 0.2)
    if answer == "Save and quit" then
        GameObject.Send(stage.saver, "SaveAndQuit")
    end
end

function Start(id)
    Persistent.game.scene = Scene.GetName()
    Log.Print(("%s, at %s: %s"):format(
        properties.title, Persistent.game.checkpoint, progress.summary()))
    tunes.play(properties.music)
    GameObject.Send(stage.hud, "Announce", properties.title)
    GameObject.Send(stage.saver, "Save")
end

function Update(id, dt)
    if Input.GetButtonDown("Pause") and not (Time.IsPaused() or Effects.IsFading()) then
        Time.Run(pause)
    end
end
