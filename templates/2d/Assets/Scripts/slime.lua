-- Creeps to and fro. It hurts the hero, unless the hero lands on it.
local tuning = Script.Properties({
    speed = 1.5,
    range = 2, -- metres to each side of where it starts
})

local homeX, homeY
local offset, way = 0, 1
local flat = false

function Start(id)
    homeX, homeY = Transform.GetPosition(id)
end

function Update(id, dt)
    if flat then
        return
    end
    offset = offset + way * tuning.speed * dt
    if offset * way > tuning.range then
        way = -way
        Sprite.SetFlip(id, way < 0)
    end
    Transform.SetPosition(id, homeX + offset, homeY, 0)
end

function OnTriggerEnter(id, other)
    if flat or not GameObject.HasTag(other, "hero") then
        return
    end
    flat = GameObject.Send(other, "Stomp")
    if flat then
        Audio.PlayOneShot("bump", 1, 2)
        Sprite.Play(id, "flat")
    else
        GameObject.Send(other, "Hurt")
    end
end

function OnClipEnd(id)
    GameObject.Destroy(id)
end
