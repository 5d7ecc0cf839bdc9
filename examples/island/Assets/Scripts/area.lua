-- Keeps a part of a level asleep until Pip is inside this trigger. Inactive objects cost nothing,
-- and the console has time for only a few scripts in each frame.
local function set_awake(id, on)
    GameObject.SetActive(GameObject.Find("Inhabitants", id), on)
end

function OnTriggerEnter(id, other)
    set_awake(id, true)
end

function OnTriggerExit(id, other)
    set_awake(id, false)
end
