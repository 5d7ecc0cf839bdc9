-- Keeps a part of a level asleep unless Pip is inside this trigger. Inactive objects cost nothing,
-- and the console has time for only a few scripts in each frame.
local inhabitants
local occupied = false

local function apply()
    GameObject.SetActive(inhabitants, occupied)
end

-- They are left awake until the first frame, so that their scripts start while the scene loads.
function Start(id)
    inhabitants = GameObject.Find("Inhabitants", id)
    Time.After(0, apply)
end

function OnTriggerEnter(id, other)
    occupied = true
    apply()
end

function OnTriggerExit(id, other)
    occupied = false
    apply()
end
