-- A moving platform. The engine carries whoever stands on it.
local properties = Script.Properties({
    travel = Script.Vector(4, 0, 0),
    seconds = 3.0,
})

local shuttle = require("shuttle")

local move

function Start(id)
    move = shuttle.new(id, properties.travel, properties.seconds)
end

function Update(id, dt)
    move(dt)
end
