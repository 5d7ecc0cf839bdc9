-- A mushroom that throws Pip into the air.
local properties = Script.Properties({ speed = 14.0 })

function OnTriggerEnter(id, hero)
    GameObject.Send(hero, "Launch", properties.speed)
    Audio.PlayOneShot("boing")
    Animator.Play(id, "Bounce", 0, false)
end

function OnAnimationEnd(id, clip)
    Animator.Play(id, "Idle", 0.1, true)
end
