local story = require("story")
local hear, the, put = story.hear, story.objects, Transform.SetPosition
local ENTER, EXIT = "Zone+Hero Hero+Zone", "Zone-Hero Hero-Zone"

local function walking()
    hear("the floor and what stands still set nothing off", "")
    Character.Move(the.Hero, 3.6, -0.1, 0)
    hear("just short", "")
    Character.Move(the.Hero, 0.2, -0.1, 0)
    hear("walking in", ENTER)
    Character.Move(the.Hero, 1, -0.1, 0)
    hear("staying", "")
    Character.Move(the.Hero, 3, -0.1, 0)
    hear("walking out", EXIT)
    Character.Move(the.Hero, -7, -0.1, 0)
    hear("right through", ENTER .. " " .. EXIT)
    Character.Move(the.Hero, 4, 0, 0)
    Character.Move(the.Hero, -4, 0, 0)
    hear("in and back", ENTER .. " " .. EXIT)
    put(the.Hero, 8, 0, 0)
    hear("teleported across", "")
    put(the.Hero, 5, 0, 0)
    hear("teleported in", ENTER)
end

local function switching()
    for _, id in ipairs({ the.Hero, the.Zone }) do
        for _, switch in ipairs({ GameObject.SetActive, Physics.SetEnabled }) do
            switch(id, false)
            hear("off", EXIT)
            switch(id, true)
            hear("on", ENTER)
        end
    end
    Physics.SetMask(the.Zone, Physics.ENEMY)
    hear("masked", EXIT)
    Physics.SetLayer(the.Hero, Physics.ENEMY)
    hear("on another layer", ENTER)
    Physics.SetMask(the.Zone, Physics.ALL)
    GameObject.SetActive(the.Late, true)
    hear("a trigger that starts late", "Late+Hero Hero+Late")
    GameObject.Destroy(the.Late)
    hear("destroyed", "Late-Hero Hero-Late")
    put(the.Hero, 0, 0, 10)
    hear("destroyed as it is entered", EXIT .. " Coin+Hero Hero+Coin Coin-Hero Hero-Coin")
end

local function shapes()
    put(the.Hero, 11.2, 0, 11.2)
    hear("beside a turned box", "")
    put(the.Hero, 11.2, 0, 8.8)
    hear("in a turned box", "Bar+Hero Hero+Bar")
    Transform.SetRotation(the.Bar, 0, -45, 0)
    hear("turned away", "Bar-Hero Hero-Bar")
    put(the.Hero, -10, 1, -10)
    hear("wholly inside a mesh", "Tent+Hero Hero+Tent")
    put(the.Hero, -13, 3, -13)
    hear("in its bounds only", "Tent-Hero Hero-Tent")
    put(the.Twin, 5, 0, 0)
    hear("a character with a collider", "Zone+Twin Twin+Zone")
    GameObject.Destroy(the.Twin)
    hear("the visitor is destroyed", "Zone-Twin Twin-Zone")
end

local function projectiles()
    put(the.Crate, 9, 1, 0.8)
    hear("a collider passes through", "Zone+Crate Crate+Zone Zone-Crate Crate-Zone")
    Physics.Teleport(the.Crate, 2, 1, 0.8)
    hear("but not when teleported", "")
    local shot = GameObject.Spawn("Shot", 5, 1, 0)
    hear("spawned inside", "Zone+Shot Shot+Zone Zone-Shot Shot-Zone")
    story.expect("the shot", { false }, GameObject.Exists(shot))
    for _, wall in ipairs({ "Near", "Tent2" }) do
        shot = GameObject.Spawn("Shot", 0, 1, -20)
        hear("in the same place of the pool", "")
        put(shot, 15, 1, -20)
        hear("only the nearest wall", "Shot+" .. wall .. " Shot-" .. wall)
        GameObject.SetActive(the.Near, false)
    end
end

local function fidgeting()
    local function fidget(frame)
        for i, id in ipairs({ the.Gem, the.Vane }) do
            put(id, 20 + i / 2, 1 + frame % 2 / 4, 20)
            Transform.SetRotation(id, 0, frame * 30, 0)
        end
    end
    story.frames(3, fidget)
    hear("triggers that bob in their places ignore each other", "")
    local hit = { Physics.Raycast(21, 1.25, 30, 0, 0, -1, 20, Physics.TRIGGERS) }
    story.expect("a ray sees how it has turned", { the.Vane, 8 }, table.unpack(hit))
    story.frames(6, fidget)
    put(the.Hero, 21, 0, 21.9)
    hear("beside the vane", "")
    story.frames(2, fidget)
    hear("as it comes round", "")
    fidget(3)
    hear("it has come round", "Vane+Hero Hero+Vane")
    put(the.Hero, 15, 0, 20)
    story.frames(6, fidget)
    hear("left alone", "Vane-Hero Hero-Vane")
    GameObject.SetActive(the.Vane, false)
    put(the.Gem, 15, 1, 20)
    hear("thrown at the hero", "Gem+Hero Hero+Gem")
end

local function resting()
    put(the.Hero, 0, 0, -40)
    hear("away", "Gem-Hero Hero-Gem")
    local function fall()
        for _ = 1, 3 do
            Character.Move(the.Hero, 0, -0.1, 0)
        end
        return Transform.GetPosition(the.Hero)
    end
    story.expect("at rest", { 0, 0, -40 }, fall())
    Physics.Teleport(the.Crate, 0, 0, -40)
    story.expect("a box appears under it", { 0, 0.1, -40 }, fall())
    Physics.SetLayer(the.Crate, Physics.WATER)
    Physics.SetMask(the.Hero, Physics.DEFAULT)
    story.expect("the box no longer holds it", { 0, 0, -40 }, fall())
    GameObject.SetActive(the.Floor, false)
    story.expect("the floor has gone", { 0, -0.3, -40 }, fall())
end

Update = story.tell({ walking, switching, shapes, projectiles, fidgeting, resting })
