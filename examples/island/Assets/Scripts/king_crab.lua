-- Takes aim, charges, and is dizzy for a moment, which is the time to hit him.
local properties = Script.Properties({
    arena = Script.Object(), -- its middle
    radius = 3.6,
    prize = Script.Object(),
})

local stage = require("stage")

local HITS = 3
local AIM_TIME, DIZZY_TIME = 1.3, 2.6
local CHARGE_SPEED, SPEED_FOR_EACH_HIT = 6.5, 1.5

local bar, stars = GameObject.Find("Boss bar"), GameObject.Find("Stars")
local hits, dizzy, touching = 0, false, false
local vx, vz -- while he charges
local fight -- the coroutine

local function set_dizzy(on)
    dizzy = on
    Effects.SetRate(stars, on and 14 or 0)
end

local function aim(id)
    Animator.Play(id, "Threaten", 0.15)
    Audio.PlayOneShot("growl")
    local _, y = Transform.GetPosition(id)
    local ends = Time.GetTime() + AIM_TIME
    while Time.GetTime() < ends do
        local x, _, z = Transform.GetPosition(stage.hero)
        Transform.LookAt(id, x, y, z)
        Time.Wait()
    end
    Time.Wait(0.25) -- the player's chance to step aside
end

local function charge(id)
    local speed = CHARGE_SPEED + hits * SPEED_FOR_EACH_HIT
    local dx, _, dz = Transform.GetForward(id)
    vx, vz = dx * speed, dz * speed
    Animator.Play(id, "Charge", 0.1)
    while vx do
        Time.Wait()
    end
    Audio.PlayOneShot("thud")
    Camera.Shake(2, 0.4)
    stage.burst("Dust", 8, id, 0.2)
end

local function attack(id)
    while true do
        aim(id)
        charge(id)
        set_dizzy(true)
        Animator.Play(id, "Dizzy", 0.2)
        Time.Wait(DIZZY_TIME)
        set_dizzy(false)
    end
end

-- Moves him on, until he is heading out over the arena's edge.
local function run(id, dt)
    local x, y, z = Transform.GetPosition(id)
    local middle_x, _, middle_z = Transform.GetPosition(properties.arena)
    local out_x, out_z = x - middle_x, z - middle_z
    local outside = out_x * out_x + out_z * out_z > properties.radius * properties.radius
    if outside and out_x * vx + out_z * vz > 0 then
        vx, vz = nil, nil
    else
        Transform.SetPosition(id, x + vx * dt, y, z + vz * dt)
    end
end

local function give_way(id)
    GameObject.SetActive(bar, false)
    GameObject.SetActive(properties.prize, true)
    GameObject.Destroy(id)
end

function Start(id)
    if Persistent.game.lenses >= 2 then
        give_way(id)
    end
end

function Update(id, dt)
    if vx then
        run(id, dt)
    end
    if not touching then
        return
    elseif GameObject.Send(stage.hero, "Stomp", id) then
        Hit(id)
    elseif vx then
        GameObject.Send(stage.hero, "Hurt", id)
    end
end

function OnTriggerEnter(id, other)
    touching = true
end

function OnTriggerExit(id, other)
    touching = false
end

-- The arena's trigger calls these two.
function Wake(id)
    stage.say("KING CRAB: The Moon Lens is MINE, bird! I never stop. Only when I get dizzy.", 2.5)
    GameObject.SetActive(bar, true)
    fight = Time.Run(attack, id)
end

function Rest(id)
    Time.Cancel(fight)
    set_dizzy(false)
    vx, vz = nil, nil
    GameObject.SetActive(bar, false)
    Animator.Play(id, "Walk", 0.2)
end

function Hit(id)
    if not dizzy then
        return
    end
    hits = hits + 1
    Log.Print("Hit the King Crab")
    Audio.PlayOneShot("bop", 1, 0.7)
    Input.Rumble(1, 1, 0.2)
    Renderer.Flash(id, 1, 1, 1, 0.3)
    stage.burst("Sparkle", 10, id, 1.2)
    UI.SetValue(bar, 1 - hits / HITS)
    Time.Cancel(fight)
    set_dizzy(false)
    if hits < HITS then
        fight = Time.Run(attack, id)
    else
        stage.burst("Dust", 8, id, 0.8)
        give_way(id)
    end
end
