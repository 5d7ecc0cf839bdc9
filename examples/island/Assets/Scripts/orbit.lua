-- Sways the object about its Y axis. A camera among its children circles to and fro.
local properties = Script.Properties({
    degrees = 20.0, -- to each side
    seconds = 30.0, -- there and back
})

local middle

function Start(id)
    middle = select(2, Transform.GetRotation(id))
end

function Update(id, dt)
    local phase = Time.GetTime() / properties.seconds * 2 * math.pi
    Transform.SetRotation(id, 0, middle + properties.degrees * math.sin(phase), 0)
end
