-- Writes the game to the memory card, and says so when that fails.
local dialog = require("dialog")
local progress = require("progress")

-- Longer than a card takes. Looking at the outcome after a fixed time, instead of as soon as there
-- is one, lets a recording replay exactly.
local WRITE_TIME = 3

-- What can be offered besides another try, by the code of the error.
local FORMAT, REPLACE = "Format the card", "Replace the save on the card"
local REMEDIES = {
    unformatted = FORMAT,
    card_changed = REPLACE,
    corrupt = REPLACE,
    newer_version = REPLACE,
}

local notice = GameObject.Find("Saving")
local saving -- the coroutine

local function flush_in_background()
    SaveData.FlushAsync()
    Time.Wait(WRITE_TIME)
    while SaveData.IsBusy() do
        Time.Wait()
    end
end

local function format_and_flush()
    return SaveData.Format() and SaveData.Flush()
end

-- Tries `write` until it works or the player chooses `give_up`. Returns whether it worked.
local function save(write, give_up)
    local method = write
    while true do
        GameObject.SetActive(notice, true)
        Time.Wait(0.1) -- shows the notice before a write that holds the game up
        progress.store()
        method()
        GameObject.SetActive(notice, false)

        local message, code = SaveData.GetLastError()
        if not message then
            Log.Print("Saved")
            return true
        end
        Log.Print("Not saved: " .. code)
        local answer = dialog.ask("The game was not saved.\n\n" .. message,
            { "Try again", give_up, REMEDIES[code] })
        if answer == give_up then
            return false
        end
        method = answer == FORMAT and format_and_flush
            or answer == REPLACE and SaveData.Replace
            or write
    end
end

function Save(id)
    if Persistent.without_saving then
        return
    end
    Time.Cancel(saving)
    saving = Time.Run(function()
        Persistent.without_saving = not save(flush_in_background, "Play without saving")
    end)
end

function SaveAndQuit(id)
    Time.Cancel(saving)
    saving = Time.Run(function()
        save(SaveData.Flush, "Quit without saving")
        Scene.Load("Title")
    end)
end
