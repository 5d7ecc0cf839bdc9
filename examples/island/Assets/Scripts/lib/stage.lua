-- The objects that every playable scene has, and what many scripts ask of them.
local stage = {
    hero = GameObject.Find("Pip"),
    hud = GameObject.Find("HUD"),
    saver = GameObject.Find("Saver"),
}

-- Throws particles from one of the shared emitters, `height` metres above an object.
function stage.burst(emitter, count, id, height)
    local x, y, z = Transform.GetWorldPosition(id)
    Effects.Burst(GameObject.Find(emitter), count, x, y + height, z)
end

-- Shows a caption, for some seconds or else until it is called with nil.
function stage.say(text, seconds)
    GameObject.Send(stage.hud, "Say", text, seconds)
end

function stage.refresh_hud()
    GameObject.Send(stage.hud, "Refresh")
end

-- Fades out and goes to the object named `checkpoint` in a scene.
function stage.travel(scene, checkpoint)
    Persistent.game.scene, Persistent.game.checkpoint = scene, checkpoint
    GameObject.Send(stage.hero, "Freeze")
    GameObject.SetActive(stage.saver, false) -- the next scene saves when it starts
    Effects.FadeOut(0.5)
    Time.After(0.5, function()
        Scene.Load(scene)
    end)
end

return stage
