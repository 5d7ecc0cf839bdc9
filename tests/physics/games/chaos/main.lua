local chaos = require("chaos")
local FLOOR = GameObject.Find("Floor")

function Update()
    for id, others in pairs(chaos.inside) do
        for other in pairs(others) do
            assert(other == FLOOR or chaos.inside[other][id], "only one of the two has heard")
        end
    end
    for _ = 1, 8 do
        chaos.act()
    end
    if Time.GetFrame() == 1000 and chaos.events > 2000 then
        Log.Print("busy")
    end
end
