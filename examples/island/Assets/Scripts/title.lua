-- The title menu.
local dialog = require("dialog")
local progress = require("progress")
local tunes = require("tunes")

local front, menu = GameObject.Find("Front"), GameObject.Find("Title menu")
local continue = GameObject.Find("Continue")

local function ask(question, choices)
    GameObject.SetActive(front, false)
    local answer = dialog.ask(question, choices)
    GameObject.SetActive(front, true)
    return answer
end

local function begin()
    Persistent.without_saving = false
    GameObject.SetActive(menu, false)
    Effects.FadeOut(0.5)
    Time.Wait(0.5)
    Scene.Load(Persistent.game.scene)
end

-- Both read the card again, since it may have been changed.
local function new_game()
    local question = "There is a saved game on the memory card. A new game will take its place."
    if not SaveData.Load() or ask(question, { "Go back", "Start again" }) == "Start again" then
        progress.reset()
        begin()
    end
end

local function continue_game()
    while not SaveData.Load() do
        local message, code = SaveData.GetLastError()
        Log.Print("Not loaded: " .. code)
        if ask(message, { "Go back", "Try again" }) == "Go back" then
            return
        end
    end
    progress.restore()
    begin()
end

function Start(id)
    Log.Print("Puffin Point")
    if SaveData.Load() then
        UI.Select(menu, continue)
    end
    tunes.play("fair_winds")
end

function OnMenuSelect(id, item)
    Audio.PlayOneShot("tick")
end

function OnMenuConfirm(id, item)
    Audio.PlayOneShot("accept")
    Time.Run(item == continue and continue_game or new_game)
end
