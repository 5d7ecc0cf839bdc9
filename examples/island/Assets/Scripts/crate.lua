-- Breaks when Pip spins into it, and leaves something behind.
local properties = Script.Properties({ contents = Script.Asset() })

local stage = require("stage")

function Hit(id)
    local x, y, z = Transform.GetWorldPosition(id)
    Audio.PlayOneShot("smash")
    stage.burst("Splinters", 10, id, 0.5)
    GameObject.Spawn(properties.contents, x, y + 0.7, z)
    GameObject.Destroy(id)
end
