-- Runs and jumps. The Inspector can change these values for each object that has the script.
local properties = Script.Properties({
    speed = 5.0, -- metres a second
    jumpSpeed = 8.5,
    gravity = 24.0,
})

local LOWEST = -10 -- a player who falls below this starts again

local rise = 0 -- metres a second, upwards
local start_x, start_y, start_z

function Start(id)
    start_x, start_y, start_z = Transform.GetPosition(id)
end

function Update(id, dt)
    -- "Move" and "Jump" are input actions, in project.json. Up on the stick leads into the screen.
    local dx, dz = Camera.Relative(Input.GetAxis("Move"))
    if Character.IsGrounded(id) then
        rise = 0
        if Input.GetButtonDown("Jump") then
            rise = properties.jumpSpeed
            Audio.PlayOneShot("jump")
        end
    end
    rise = rise - properties.gravity * dt
    local stride = properties.speed * dt
    local grounded = Character.Move(id, dx * stride, rise * dt, dz * stride)

    local x, y, z = Transform.GetPosition(id)
    local moving = dx ~= 0 or dz ~= 0
    if moving then
        Transform.LookAt(id, x + dx, y, z + dz)
    end
    Animator.Play(id, not grounded and "Jump" or moving and "Run" or "Idle", 0.1)

    if y < LOWEST then
        Physics.Teleport(id, start_x, start_y, start_z)
        Camera.Snap()
    end
end
