-- Circles the island.
local angle = -0.3

function Update(id, dt)
    angle = angle + 0.15 * dt
    Transform.SetPosition(id, 27 * math.sin(angle), 9, 18 + 27 * math.cos(angle))
    Transform.LookAt(id, 0, 3, 16)
end
