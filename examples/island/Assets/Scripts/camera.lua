-- The FollowCamera trails Pip by itself. This adds the right stick, and a button to look ahead.
local stage = require("stage")

local YAW_SPEED, PITCH_SPEED = 150, 60 -- degrees a second
local CENTRING_TIME = 0.25

local function look_ahead()
    local _, facing = Transform.GetRotation(stage.hero)
    local from, began = Camera.GetOrbit(), Time.GetTime()
    local turn = (facing - from + 180) % 360 - 180 -- the shorter way round
    repeat
        Time.Wait()
        local share = math.min((Time.GetTime() - began) / CENTRING_TIME, 1)
        Camera.SetOrbit(from + turn * share)
    until share == 1
end

function Update(id, dt)
    if Input.HasAnalog() then
        local right, up = Input.GetAxis(Input.RIGHT_STICK)
        if right ~= 0 or up ~= 0 then
            Camera.Orbit(-right * YAW_SPEED * dt, -up * PITCH_SPEED * dt)
        end
    end
    if Input.GetButtonDown("Look") then
        Time.Run(look_ahead)
    end
end
