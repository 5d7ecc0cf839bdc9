-- Keeps the score and runs the menu. The object that pauses the game stays awake, with its
-- children, so the menu works while all else stands still.
local dialog = GameObject.Find("Dialog")
local continue = GameObject.Find("Continue")
local coins, total = 0, #GameObject.FindWithTag("coin")
local won = false

local function show_score()
    UI.SetText(GameObject.Find("Score"), coins .. " / " .. total)
end

-- Opens the dialog under a heading, or with nil closes it.
local function show_dialog(heading)
    Time.SetPaused(heading ~= nil)
    GameObject.SetActive(dialog, heading ~= nil)
    UI.SetText(GameObject.Find("Heading"), heading or "")
    UI.Select(GameObject.Find("Choices"), continue)
end

function Start(id)
    show_score()
    Time.After(4, function()
        GameObject.SetActive(GameObject.Find("Hint"), false)
    end)
end

function Update(id)
    if Input.GetButtonDown(Input.START) and not won then
        show_dialog(not Time.IsPaused() and "Paused" or nil)
    end
end

function AddCoin(id)
    coins = coins + 1
    show_score()
end

function Win(id)
    won = true
    Log.Print("Reached the flag with " .. coins .. " coins")
    Audio.PlayOneShot("win")
    UI.SetEnabled(continue, false)
    show_dialog(coins == total and "Perfect!" or "Well done!")
end

function OnMenuConfirm(id, item)
    if item == continue then
        show_dialog(nil)
    else
        Scene.Load("Main")
    end
end

function OnMenuCancel(id)
    if not won then
        show_dialog(nil)
    end
end
