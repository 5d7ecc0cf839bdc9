-- Hearts, treasure, captions and banners. Nothing here runs until it is asked to.
local LETTERS_A_SECOND = 60
local ANALOG_HINT_TIME = 6

local find = GameObject.Find
local caption, words = find("Caption"), find("Words")
local fish, pearls = find("Fish count"), find("Pearl count")
local sun, moon = find("Sun icon"), find("Moon icon")
local hearts = find("Hearts") -- one picture, with a frame for each number of hearts
local saying -- the coroutine
local had_analog = true

function Refresh(id)
    local game = Persistent.game
    UI.SetFrame(hearts, game.hearts)
    UI.SetText(fish, tostring(game.fish))
    UI.SetText(pearls, tostring(game.pearls))
    GameObject.SetActive(sun, game.lenses >= 1)
    GameObject.SetActive(moon, game.lenses >= 2)
end

local function type_out(text, seconds)
    UI.SetText(words, text)
    local began = Time.GetTime()
    repeat
        local shown = math.floor((Time.GetTime() - began) * LETTERS_A_SECOND)
        UI.SetReveal(words, shown)
        Time.Wait()
    until shown >= #text
    if seconds then
        Time.Wait(seconds)
        GameObject.SetActive(caption, false)
    end
end

function Say(id, text, seconds)
    Time.Cancel(saying)
    GameObject.SetActive(caption, text ~= nil)
    saying = text and Time.Run(type_out, text, seconds)
end

local function show_for(object, seconds)
    GameObject.SetActive(object, true)
    Time.After(seconds, function()
        GameObject.SetActive(object, false)
    end)
end

function Announce(id, text)
    local banner = find("Banner")
    UI.SetText(banner, "★ " .. text .. " ★")
    show_for(banner, 2.5)
end

-- Asks for analog mode as a scene starts without it, and whenever it is switched off.
local function check_pad()
    local has_analog = Input.HasAnalog()
    if had_analog and not has_analog then
        Log.Print("Asking for analog mode")
        show_for(find("Analog hint"), ANALOG_HINT_TIME)
    end
    had_analog = has_analog
end

function Start(id)
    Refresh(id)
    Time.Every(0.5, check_pad)
end
