-- Each object gets its own copy of these locals.
local TURN_SPEED = 60 -- degrees a second
local WALK_SPEED = 3 -- metres a second
local angle = 0

function Start(id)
    Log.Print("Hello from " .. GameObject.GetName(id))
end

function Update(id, dt)
    angle = angle + TURN_SPEED * dt
    Transform.SetRotation(id, 0, angle, 0)

    local right, up = Input.GetAxis(Input.LEFT_STICK)
    local x, y, z = Transform.GetPosition(id)
    Transform.SetPosition(id, x + right * WALK_SPEED * dt, y, z - up * WALK_SPEED * dt)
end
