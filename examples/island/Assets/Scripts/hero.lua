-- Pip: runs, jumps, flaps, flutters and spins. Distances are in metres and times in seconds.
local progress = require("progress")
local stage = require("stage")

local RUN_SPEED = 5.5
local GROUND_GRIP, AIR_GRIP = 12, 7 -- how fast the velocity follows the stick
local GRAVITY, FASTEST_FALL = 24, 16
local JUMP_SPEED, FLAP_SPEED, STOMP_SPEED = 8.4, 7, 9
local FLUTTER_TIME, FLUTTER_FALL = 0.7, 1.4
local LEDGE_GRACE = 0.15 -- a jump still counts this long after running off a ledge
local SPIN_TIME, SPIN_REACH = 0.44, 1.2
local KNOCKBACK, SAFE_TIME = 7, 1.6
local SEA_LEVEL = -0.4

local vx, vy, vz = 0.0, 0.0, 0.0
local grounded, air_time = true, 0
local has_flapped, flutter_left = false, 0
local spinning, reeling, safe = false, false, false
local frozen_clip -- while the player has no control, the clip that plays

local function go_to_checkpoint(id)
    local place = GameObject.Find(Persistent.game.checkpoint) or GameObject.Find("Start")
    local _, yaw = Transform.GetRotation(place)
    Physics.Teleport(id, Transform.GetWorldPosition(place))
    Transform.SetRotation(id, 0, yaw, 0)
    Camera.SetOrbit(yaw)
    Camera.Snap()
    vx, vy, vz = 0.0, 0.0, 0.0
end

-- Returns whether any are left. If not, the scene starts again from the checkpoint.
local function lose_heart()
    local game = Persistent.game
    game.hearts = game.hearts - 1
    stage.refresh_hud()
    Input.Rumble(1, 0.7, 0.25)
    Log.Print("Ouch: " .. progress.summary())
    if game.hearts > 0 then
        return true
    end
    frozen_clip = "Hurt"
    Time.After(0.8, function()
        game.hearts = progress.MOST_HEARTS
        stage.travel(Scene.GetName(), game.checkpoint)
    end)
    return false
end

local function sink(id)
    frozen_clip = "Hurt"
    Audio.PlayOneShot("splash")
    stage.burst("Splash", 16, id, 0.5)
    Renderer.SetVisible(id, false)
    if lose_heart() then
        Time.Wait(0.4)
        Effects.FadeOut(0.3)
        Time.Wait(0.3)
        go_to_checkpoint(id)
        Renderer.SetVisible(id, true)
        Effects.FadeIn(0.3)
        frozen_clip = nil
    end
end

local function spin(id)
    spinning = true
    Audio.PlayOneShot("spin")
    stage.burst("Sparkle", 4, id, 0.5)
    local targets = Physics.ENEMY | Physics.PROP | Physics.TRIGGERS
    for _ = 1, 4 do
        local x, y, z = Transform.GetPosition(id)
        for _, target in ipairs(Physics.OverlapSphere(x, y + 0.5, z, SPIN_REACH, targets)) do
            GameObject.Send(target, "Hit")
        end
        Time.Wait(SPIN_TIME / 4)
    end
    spinning = false
end

local function jump(id)
    if air_time < LEDGE_GRACE then
        vy, air_time = JUMP_SPEED, LEDGE_GRACE
        Audio.PlayOneShot("jump")
    elseif not has_flapped then
        vy, has_flapped, flutter_left = math.max(vy, FLAP_SPEED), true, FLUTTER_TIME
        Audio.PlayOneShot("flap")
        stage.burst("Dust", 3, id, 0.2)
    end
end

-- Returns how far to rise. Using the frame's mean speed makes a jump as high on PAL as on NTSC.
local function fall(dt, fluttering)
    local before = vy
    vy = math.max(vy - GRAVITY * dt, fluttering and -FLUTTER_FALL or -FASTEST_FALL)
    return (before + vy) * 0.5 * dt
end

local function choose_clip(moving, fluttering)
    if frozen_clip then
        return frozen_clip
    elseif reeling then
        return "Hurt"
    elseif spinning then
        return "Spin"
    elseif air_time < LEDGE_GRACE then
        return moving and "Run" or "Idle"
    elseif fluttering then
        return "Glide"
    end
    return has_flapped and "Flap" or "Jump"
end

function Start(id)
    go_to_checkpoint(id)
end

function Update(id, dt)
    local x, y, z = Transform.GetPosition(id)
    if y < SEA_LEVEL then
        if not frozen_clip then
            Time.Run(sink, id)
        end
        return
    end

    local dx, dz, fluttering = 0, 0, false
    if not (frozen_clip or reeling) then
        dx, dz = Camera.Relative(Input.GetAxis("Move"))
        if Input.GetButtonDown("Jump") then
            jump(id)
        elseif Input.GetButtonDown("Spin") and not spinning then
            Time.Run(spin, id)
        end
        if has_flapped and vy < 0 and flutter_left > 0 and Input.GetButton("Jump") then
            fluttering, flutter_left = true, flutter_left - dt
        end
    end

    local moving = dx ~= 0 or dz ~= 0
    if not reeling then
        local grip = (grounded and GROUND_GRIP or AIR_GRIP) * dt
        vx, vz = vx + (dx * RUN_SPEED - vx) * grip, vz + (dz * RUN_SPEED - vz) * grip
    end
    if moving then
        Transform.LookAt(id, x + vx + dx, y, z + vz + dz)
    end

    grounded = Character.Move(id, vx * dt, fall(dt, fluttering), vz * dt)
    if grounded and vy <= 0 then
        if air_time > 0.4 then
            Audio.PlayOneShot("step")
            stage.burst("Dust", 3, id, 0.1)
        end
        vy, air_time, has_flapped = 0.0, 0, false
    else
        air_time = air_time + dt
    end
    Animator.Play(id, choose_clip(moving, fluttering), spinning and 0 or 0.1)
end

function OnAnimationEvent(id, name)
    Audio.PlayOneShot("step", 0.7, name == "left" and 1 or 1.15)
end

-- The functions below are called by other scripts, through `GameObject.Send`.

-- Takes control from the player.
function Freeze(id, clip)
    frozen_clip = clip or frozen_clip or "Idle"
end

function Launch(id, speed)
    vy, air_time, has_flapped = speed, LEDGE_GRACE, false
end

-- If Pip is coming down on top of `other`, bounces off it and returns true.
function Stomp(id, other)
    local _, y = Transform.GetPosition(id)
    local _, other_y = Transform.GetWorldPosition(other)
    if vy >= 0 or grounded or y < other_y + 0.2 then
        return false
    end
    Launch(id, STOMP_SPEED)
    return true
end

-- Loses a heart and is thrown away from `other`, unless that has only just happened.
function Hurt(id, other)
    if safe or frozen_clip then
        return
    end
    local x, _, z = Transform.GetPosition(id)
    local other_x, _, other_z = Transform.GetWorldPosition(other)
    local dx, dz = x - other_x, z - other_z
    local push = KNOCKBACK / math.max(math.sqrt(dx * dx + dz * dz), 0.1)
    vx, vz, safe, reeling = dx * push, dz * push, true, true
    Launch(id, 5)
    Audio.PlayOneShot("ouch")
    Camera.Shake(1.5, 0.3)
    lose_heart()
    Time.Run(function()
        for _ = 1, 8 do
            Renderer.Flash(id, 1, 0.2, 0.2, SAFE_TIME / 16)
            Time.Wait(SAFE_TIME / 8)
            reeling = false
        end
        safe = false
    end)
end
