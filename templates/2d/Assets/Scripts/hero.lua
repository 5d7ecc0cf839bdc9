-- Runs and jumps. Lengths are in metres, and a tile is one metre.
local properties = Script.Properties({
    speed = 6.5,
    grip = 50, -- how quickly it reaches that speed, and stops
    jumpSpeed = 16.5,
    gravity = 40,
})

-- A jump still counts this many seconds after leaving a ledge, or before landing.
local GRACE = 0.1
local FASTEST_FALL = 20

local vx, vy = 0, 0
local since_ground, since_press = 0, GRACE
local home_x, home_y
local hurt = false

function Start(id)
    home_x, home_y = Transform.GetPosition(id)
end

local function jump(dt)
    since_press = Input.GetButtonDown("Jump") and 0 or since_press + dt
    if since_press < GRACE and since_ground < GRACE then
        vy, since_press, since_ground = properties.jumpSpeed, GRACE, GRACE
        Audio.PlayOneShot("jump")
    elseif vy > 0 and Input.GetButtonUp("Jump") then
        vy = vy / 2 -- letting go early makes a lower jump
    end
end

local function animate(id, push, grounded)
    if push ~= 0 then
        Sprite.SetFlip(id, push < 0)
    end
    if grounded then
        Sprite.Play(id, push ~= 0 and "run" or "idle")
    else
        Sprite.Play(id, vy > 0 and "jump" or "fall")
    end
end

function Update(id, dt)
    if hurt then
        return
    end
    local push = Input.GetAxis("Move")
    local most = properties.grip * dt
    vx = vx + math.max(-most, math.min(most, push * properties.speed - vx))
    vy = math.max(vy - properties.gravity * dt, -FASTEST_FALL)
    jump(dt)

    local grounded = Character.Move(id, vx * dt, vy * dt, 0)
    if grounded or Character.GetCeiling(id) then
        vy = 0
    end
    since_ground = grounded and 0 or since_ground + dt
    animate(id, push, grounded)

    local _, y = Transform.GetPosition(id)
    if y < -2 then
        Hurt(id)
    end
end

function OnTriggerEnter(id, other)
    if GameObject.HasTag(other, "harmful") then
        Hurt(id)
    elseif GameObject.HasTag(other, "goal") then
        GameObject.Send(GameObject.Find("Game"), "Win")
    end
end

-- Other scripts reach the two functions below with GameObject.Send.

function Hurt(id)
    if hurt then
        return
    end
    hurt = true
    Audio.PlayOneShot("bump")
    Sprite.Play(id, "hurt")
    Sprite.SetColor(id, 1, 0.5, 0.5)
    Time.After(0.6, function()
        hurt, vx, vy = false, 0, 0
        Sprite.SetColor(id, 1, 1, 1)
        Transform.SetPosition(id, home_x, home_y, 0)
    end)
end

-- Bounces if it is coming down on something, and says whether it was.
function Stomp(id)
    if vy >= 0 then
        return false
    end
    vy = properties.jumpSpeed * 0.7
    return true
end
