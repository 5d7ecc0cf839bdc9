-- The lamp is lit: fireworks, the tally, and back to the title.
local progress = require("progress")
local tunes = require("tunes")

local ROCKETS = { "Gold rocket", "Pink rocket", "Blue rocket" }
local PAGE_TIME = 3.5

local finished = false

local function fire_rocket()
    local emitter = GameObject.Find(ROCKETS[math.random(#ROCKETS)])
    Effects.Burst(emitter, 18, math.random(-12, 12), math.random(11, 17), math.random(-2, 4))
    Audio.PlayOneShot("rocket", 0.5, 0.8 + math.random() * 0.5)
end

local function tell()
    local game, words = Persistent.game, GameObject.Find("Words")
    local everything = game.fish == progress.ALL_FISH and game.pearls == progress.ALL_PEARLS
    local pages = {
        "The lamp of Puffin Point shone again,\nand every boat came safely home.",
        ("Pip found %d of %d fish and %d of %d pearls.\n%s"):format(
            game.fish, progress.ALL_FISH, game.pearls, progress.ALL_PEARLS,
            everything and "What a feast!" or "The rest are still out there."),
    }
    for _, page in ipairs(pages) do
        UI.SetText(words, page)
        Time.Wait(PAGE_TIME)
    end
    UI.SetText(words, "Thank you for playing.\nPress START")
    GameObject.SetActive(GameObject.Find("The end"), true)
    Log.Print("The end: " .. progress.summary())
    finished = true
end

function Start(id)
    tunes.play("fair_winds")
    Audio.PlayOneShot("fanfare")
    Time.Every(0.8, fire_rocket)
    Time.Run(tell)
end

function Update(id, dt)
    if finished and Input.GetButtonDown(Input.START) then
        Scene.Load("Title")
    end
end
