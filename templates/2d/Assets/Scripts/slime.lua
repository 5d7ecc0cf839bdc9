-- Creeps to and fro. It hurts the hero, unless the hero lands on it.
local properties = Script.Properties({
    speed = 1.5,
    range = 2, -- metres to each side of where it starts
})

local home_x, home_y
local offset, way = 0, 1
local flat = false

function Start(id)
    home_x, home_y = Transform.GetPosition(id)
end

function Update(id, dt)
    if flat then
        return
    end
    offset = offset + way * properties.speed * dt
    if offset * way > properties.range then
        way = -way
        Sprite.SetFlip(id, way < 0)
    end
    Transform.SetPosition(id, home_x + offset, home_y, 0)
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
