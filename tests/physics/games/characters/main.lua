local story = require("story")
local expect, frames, the = story.expect, story.frames, story.objects
local put, place = Transform.SetPosition, Transform.GetWorldPosition
local hero

local function stand(x, y, z)
    put(hero, x, y, z)
    expect("just teleported", { false }, Character.IsGrounded(hero))
    expect("landing", { true }, Character.Move(hero, 0, -5, 0))
end

local function walk(steps, dx, dz)
    for _ = 1, steps do
        Character.Move(hero, dx, -0.02, dz)
    end
end

local function walls()
    hero = the.Hero
    stand(0, 2, 0)
    expect("the floor", { the.Floor, 0, 1, 0 }, Character.GetGround(hero))
    expect("no wall", {}, Character.GetWall(hero))
    Character.Move(hero, 1000, 0, 0)
    expect("at any speed", { 4.65, 0, 0 }, place(hero))
    walk(10, 0.1, 0.1)
    expect("sliding", { 4.65, 0, 1 }, place(hero))
    expect("the wall", { the.Wall, -1, 0, 0 }, Character.GetWall(hero))
    expect("jumping", { false }, Character.Move(hero, 0, 9, 0))
    expect("the roof", { the.Roof }, Character.GetCeiling(hero))
    expect("under the roof", { 4.65, 1.4, 1 }, place(hero))
    stand(0, 0, 0)
    walk(20, -0.2, 0)
    expect("another character", { -2.4, 0, 0 }, place(hero))
    Physics.SetMask(hero, ~Physics.ENEMY)
    walk(10, -0.2, 0)
    expect("masked out", { -4.4, 0, 0 }, place(hero))
    Physics.SetEnabled(hero, false)
    Character.Move(hero, 0, -3, 0)
    expect("turned off", { -4.4, -3, 0 }, place(hero))
    Physics.SetEnabled(hero, true)
end

local function ground()
    stand(0, 0, 10)
    walk(20, 0.1, 0)
    expect("a step", { 2, 0.25, 10 }, place(hero))
    stand(-15, 0, 20)
    walk(30, 0.1, 0)
    expect("up a mesh", { -12, 1, 20 }, place(hero))
    expect("its normal", { the.Hill, -0.447, 0.894, 0 }, Character.GetGround(hero))
    for _ = 1, 5 do
        expect("going down", { true }, Character.Move(hero, -0.3, 0, 0))
    end
    stand(-15, 0, 30)
    walk(30, 0.1, 0)
    expect("too steep", { -14.2, 0, 30, within = 0.25 }, place(hero))
    Character.Move(the.Child, 1, -3, 2)
    expect("under a turned and scaled parent", { 21, 0, 22 }, place(the.Child))
end

local function platforms()
    stand(20, 2, 0)
    frames(10, function(frame)
        put(the.Lift, 20 + frame * 0.5, 1 + frame * 0.2, 0)
    end)
    expect("carried up", { 25, 3.1, 0 }, place(hero))
    frames(4, function(frame)
        Character.Move(hero, 0, -0.02, 0.25)
        put(the.Lift, 25, 3 - frame * 0.5, 0)
        expect("going down with it", { true }, Character.IsGrounded(hero))
    end)
    expect("walking on it", { 25, 1.1, 1 }, place(hero))
    frames(10, function(frame)
        Transform.SetRotation(the.Lift, 0, frame * 9, 0)
    end)
    expect("taken round", { 26, 1.1, 0 }, place(hero))
    expect("turned", { 0, 90, 0, within = 0.2 }, Transform.GetRotation(hero))
    GameObject.Destroy(the.Lift)
    expect("with nothing under it", { false }, Character.IsGrounded(hero))
    stand(1, 0, -10)
    frames(10, function(frame)
        put(the.Ram, frame * 0.1, 1, -10)
    end)
    expect("pushed slowly", { 1.4, 0, -10 }, place(hero))
    put(hero, 2, 0, -10)
    frames(2, function(frame)
        put(the.Ram, 1 + frame * 2, 1, -10)
    end)
    expect("pushed fast", { 5.4, 0, -10 }, place(hero))
    frames(6, function(frame)
        put(the.Ram, 5 + frame * 0.4, 1, -10)
    end)
    expect("never through a wall", { true }, place(hero) < 6.7)
end

local function mistakes()
    story.refused('"Floor" has no CharacterController', Character.Move, the.Floor, 0, 0, 0)
    story.refused("number expected", Character.Move, hero, 1, 1)
    story.refused("out of range", Character.Move, hero, 0 / 0, 0, 0)
end

Update = story.tell({ walls, ground, platforms, mistakes })
