local story = require("story")
local expect, refused, the = story.expect, story.refused, story.objects
local ray, ball = Physics.Raycast, Physics.SphereCast

local function names(ids)
    for i, id in ipairs(ids) do
        ids[i] = GameObject.GetName(id)
    end
    table.sort(ids)
    return table.concat(ids, " ")
end

local function rays()
    for _, length in ipairs({ 1, 1e-9, 1e20 }) do
        expect("a box", { the.Box, 4, -1, 0, 0 }, ray(0, 0, 0, length, 0, 0, 10))
    end
    expect("too short", {}, ray(0, 0, 0, 1, 0, 0, 3.9))
    expect("no direction", {}, ray(0, 0, 0, 0, 0, 0, 10))
    expect("a sphere", { the.Ball, 3, 0, 0, -1 }, ray(0, 0, 0, 0, 0, 1, math.huge))
    expect("a mesh", { the.Hill, 8.5, 0.447, 0.894, 0 }, ray(1, 0, 0, 0, -1, 0))
    expect("in a hierarchy", { the.Arm, 6.5, 0, 0, 1 }, ray(0, 0, 0, 0, 0, -1))
    expect("by layer", { the.Foe, 8.7 }, ray(0, 0, 0, 1, 0, 0, 20, Physics.ENEMY))
    expect("ignoring", { the.Foe }, ray(0, 0, 0, 1, 0, 0, 20, nil, the.Box))
    expect("triggers", { the.Zone, 1.5 }, ray(0, 0, 0, 1, 0, 0, 20, Physics.TRIGGERS))
    expect("out of a character", {}, ray(9, 0, 0, 1, 0, 0))
end

local function balls()
    expect("at a face", { the.Box, 3.5, -1, 0, 0 }, ball(0, 0, 0, 0.5, 1, 0, 0))
    expect("at an edge", { the.Box, 3.6, -0.8, 0.6, 0 }, ball(0, 1.3, 0, 0.5, 1, 0, 0))
    expect("past an edge", {}, ball(0, 1.55, 0, 0.5, 1, 0, 0))
    expect("at a sphere", { the.Ball, 2.5 }, ball(0, 0, 0, 0.5, 0, 0, 1))
    expect("at a peak", { the.Hill, 7.5, 0, 1, 0 }, ball(0, 0, 0, 0.5, 0, -1, 0))
    expect("at a character", { the.Foe, 1.2 }, ball(7, 0, 0, 0.5, 1, 0, 0))
    expect("leaving what it touches", {}, ball(3.6, 0, 0, 0.5, -1, 0, 0))
end

local function overlaps()
    local all = Physics.ALL | Physics.TRIGGERS
    expect("a ball", { "Ball Box" }, names(Physics.OverlapSphere(0, 0, 0, 4.1)))
    expect("with triggers", { "Ball Zone" }, names(Physics.OverlapSphere(0, 0, 0, 3.9, all)))
    expect("a box", { "Box Foe" }, names(Physics.OverlapBox(7, 0, 0, 4, 1, 1)))
    expect("over a mesh", { "" }, names(Physics.OverlapSphere(2, -8, 0, 0.85)))
    expect("on a mesh", { "Hill" }, names(Physics.OverlapSphere(2, -8, 0, 0.95)))
    expect("a box on a mesh", { "Hill" }, names(Physics.OverlapBox(2, -8, 0, 1, 1.6, 1)))
    expect("a box over it", { "" }, names(Physics.OverlapBox(2, -8, 0, 1, 1.4, 1)))
end

local function changes()
    Transform.SetPosition(the.Box, 7, 0, 0)
    expect("just moved", { the.Box, 6 }, ray(0, 0, 0, 1, 0, 0))
    Transform.SetScale(the.Box, 0.5, 1, 1)
    expect("just scaled", { the.Box, 6.5 }, ray(0, 0, 0, 1, 0, 0))
    Physics.SetEnabled(the.Box, false)
    expect("turned off", { false, the.Foe }, Physics.IsEnabled(the.Box), ray(0, 0, 0, 1, 0, 0))
    expect("the layer", { Physics.ENEMY }, Physics.GetLayer(the.Foe))
    Transform.SetRotation(the.Body, 0, 180, 0)
    expect("its parent turned", { the.Arm, 6.5 }, ray(0, 0, 0, -1, 0, 0))
    GameObject.SetActive(the.Body, false)
    expect("its parent inactive", {}, ray(0, 0, 0, -1, 0, 0))
    refused("0 or more", ray, 0, 0, 0, 1, 0, 0, -1)
    refused("finite", ray, 0, 0, 0, 0 / 0, 0, 0)
    refused("must be layers", ray, 0, 0, 0, 1, 0, 0, 1, 9999)
    refused("one layer", Physics.SetLayer, the.Box, 3)
    refused("has no Collider", Physics.SetEnabled, the.Body, true)
end

Update = story.tell({ rays, balls, overlaps, changes })
