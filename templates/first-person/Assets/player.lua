-- Walks with the left stick, looks with the right, jumps and shoots. The Inspector can change these
-- values for each object that has the script.
local properties = Script.Properties({
    speed = 4.5, -- metres a second
    jumpSpeed = 7.0,
    gravity = 20.0,
    lookSpeed = 130.0, -- degrees a second
    range = 40.0, -- of a shot, in metres
})

local LOWEST = -10 -- a player who falls below this starts again

local hint = GameObject.Find("Analog hint")
local rise = 0 -- metres a second, upwards

-- The camera is a FollowCamera at distance 0, so turning its orbit turns the view.
local function look(dt)
    GameObject.SetActive(hint, not Input.HasAnalog())
    local right, up = Input.GetAxis(Input.RIGHT_STICK)
    local degrees = properties.lookSpeed * dt
    Camera.Orbit(-right * degrees, -up * degrees / 2)
end

-- "Move", "Jump" and "Fire" are input actions, in project.json.
local function walk(id, dt)
    if Character.IsGrounded(id) then
        rise = Input.GetButtonDown("Jump") and properties.jumpSpeed or 0
    end
    rise = rise - properties.gravity * dt
    local dx, dz = Camera.Relative(Input.GetAxis("Move"))
    local stride = properties.speed * dt
    Character.Move(id, dx * stride, rise * dt, dz * stride)
end

local function shoot()
    Audio.PlayOneShot("shot")
    local eye = Camera.GetCurrent()
    local x, y, z = Transform.GetWorldPosition(eye)
    local dx, dy, dz = Transform.GetForward(eye)
    local target = Physics.Raycast(x, y, z, dx, dy, dz, properties.range, Physics.DEFAULT)
    if target then
        GameObject.Send(target, "Hit") -- does nothing if its script has no such function
    end
end

function Update(id, dt)
    look(dt)
    walk(id, dt)
    if Input.GetButtonDown("Fire") then
        shoot()
    end
    local _, y = Transform.GetPosition(id)
    if y < LOWEST then
        Scene.Load(Scene.GetName())
    end
end
