-- Does things to objects at random, and keeps the record of who has heard that it is in whom.
local chaos = { inside = {}, events = 0 }
local KINDS = { "Kind1", "Kind2", "Kind3", "Kind4", "Kind5", "Kind6", "Kind7" }
local slots, walks, depth = {}, {}, 0
math.randomseed(7)

local function triple(reach)
    return math.random(-99, 99) * reach / 99, math.random(-30, 99) * reach / 300,
        math.random(-99, 99) * reach / 99
end

local function now_and_then(usual, extreme)
    return math.random(40) == 1 and extreme or usual
end

local deeds = {
    function(id) Time.Run(GameObject.Destroy, id) end,
    function(id) GameObject.SetActive(id, math.random(4) > 1) end,
    function(id) Physics.SetEnabled(id, math.random(4) > 1) end,
    function(id) Physics.SetMask(id, math.random(255) | math.random(255)) end,
    function(id) Physics.SetLayer(id, 1 << math.random(0, 7)) end,
    function(id) Physics.Teleport(id, triple(6)) end,
    function(id) Transform.SetPosition(id, triple(now_and_then(6, 60000))) end,
    function(id) Transform.SetRotation(id, triple(180)) end,
    function(id) Transform.SetScale(id, triple(now_and_then(2, math.random(0, 1) * 1000))) end,
    function(id) return walks[id] and Character.Move(id, triple(now_and_then(3, 50))) end,
    function(id) return walks[id] and Character.Move(id, 0, -1, 0) and Character.GetGround(id) end,
    function()
        local x, y, z = triple(now_and_then(6, 60000))
        local mask = Physics.ALL | Physics.TRIGGERS
        Physics.OverlapSphere(x, y, z, now_and_then(2, math.huge), mask)
        Physics.Raycast(x, y, z, triple(1))
        Physics.SphereCast(x, y, z, now_and_then(0.5, 5000), -x, -y, -z, nil, mask)
    end,
}

function chaos.act()
    local slot = math.random(24)
    depth = depth + 1
    if depth < 4 and GameObject.Exists(slots[slot]) then
        deeds[math.random(#deeds)](slots[slot])
    elseif depth < 4 then
        slots[slot] = GameObject.Spawn(KINDS[slot % #KINDS + 1], triple(6))
        walks[slots[slot]] = slot % #KINDS >= 5 or nil
    end
    depth = depth - 1
end

return chaos
