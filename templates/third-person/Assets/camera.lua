-- The FollowCamera component trails the player and keeps out of walls. This lets the right stick
-- turn it, and asks for analog mode while the pad has no sticks.
local TURN_SPEED, TILT_SPEED = 150, 60 -- degrees a second

local hint = GameObject.Find("Analog hint")

function Update(id, dt)
    GameObject.SetActive(hint, not Input.HasAnalog())
    local right, up = Input.GetAxis(Input.RIGHT_STICK)
    Camera.Orbit(-right * TURN_SPEED * dt, -up * TILT_SPEED * dt)
end
