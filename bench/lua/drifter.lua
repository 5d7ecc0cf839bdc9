-- A typical Update: three calls into the engine, and a little arithmetic on a table's fields.
local drift = { across = 0.75, along = 0.5, age = 0.0 }

function Update(id, dt)
    local x, y, z = Transform.GetPosition(id)
    drift.age = drift.age + dt
    x = x + drift.across * dt
    z = z + drift.along * dt
    if Input.GetButton(Input.TRIANGLE) then
        y = y - 1
    end
    if z > 8.0 then
        drift.along = -drift.along
    end
    Transform.SetPosition(id, x, y, z)
end
