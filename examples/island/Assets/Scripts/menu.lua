-- Passes what is chosen in the Dialog prefab to lib/dialog.lua.
local dialog = require("dialog")

function OnMenuSelect(id, item)
    Audio.PlayOneShot("tick")
end

function OnMenuConfirm(id, item)
    Audio.PlayOneShot("accept")
    dialog.answer = tonumber(GameObject.GetName(item):match("%d"))
end

function OnMenuCancel(id)
    dialog.answer = 0
end
