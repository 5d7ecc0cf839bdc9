-- Walks to and fro, and hurts Pip unless it is stomped on or spun into.
local properties = Script.Properties({
    travel = Script.Vector(4, 0, 0),
    seconds = 2.0,
    sideways = false, -- like a crab; otherwise it faces the way that it goes
    spiky = false, -- it cannot be beaten
})

local shuttle = require("shuttle")
local stage = require("stage")

local move

local function turn_round(id)
    local _, yaw = Transform.GetRotation(id)
    Transform.SetRotation(id, 0, yaw + 180, 0)
end

function Start(id)
    local travel = properties.travel
    local x, y, z = Transform.GetPosition(id)
    move = shuttle.new(id, travel, properties.seconds)
    if not properties.sideways then
        Transform.LookAt(id, x + travel.x, y, z + travel.z)
    end
end

function Update(id, dt)
    if move(dt) and not properties.sideways then
        turn_round(id)
    end
end

function Hit(id)
    if properties.spiky then
        return
    end
    Log.Print("Beat a " .. GameObject.GetName(id))
    Audio.PlayOneShot("bop")
    Input.Rumble(1, 0, 0.1)
    stage.burst("Dust", 6, id, 0.4)
    GameObject.Destroy(id)
end

function OnTriggerEnter(id, hero)
    if not properties.spiky and GameObject.Send(hero, "Stomp", id) then
        Hit(id)
    else
        GameObject.Send(hero, "Hurt", id)
    end
end
