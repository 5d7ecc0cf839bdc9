-- Shows how many fish have been found.
local found, all = 0, 0

local function show(id)
    UI.SetText(id, found == all and "You found them all!" or ("Fish: %d of %d"):format(found, all))
end

function Start(id)
    all = #GameObject.FindWithTag("fish")
    show(id)
end

-- Other scripts reach a global function with `GameObject.Send`.
function Count(id)
    found = found + 1
    Log.Print("Found fish " .. found)
    show(id)
end
