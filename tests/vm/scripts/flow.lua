-- Tables, loops and calls, at the edges between the console's interpreter and Lua's own.
-- luacheck: read globals work heap, ignore 512
local cases = {}
local function case(name, body)
    cases[#cases + 1] = function()
        print(name, pcall(body))
        print(work(), heap())
    end
end

case("inheritance", function()
    local object = { depth = 0, [1] = "first" }
    for depth = 1, 12 do
        object = setmetatable({ ["at" .. depth] = depth }, { __index = object, a = 1, b = 2 })
    end
    local called = setmetatable({ gone = 1 }, { __index = function(_, key) return key end })
    called.gone = nil
    local child, circle = setmetatable({}, { __index = called }), {}
    setmetatable(circle, { __index = circle })
    return object.at12, object.at9, object.depth, object[1], object.none, child.gone, child[2.5],
        setmetatable({}, {}).x, pcall(function() return circle.x end)
end)

case("assignment", function()
    local log = {}
    local watched = setmetatable({ 1, 2, x = 1 }, {
        __newindex = function(_, key, value) log[#log + 1] = tostring(key) .. "=" .. value end,
    })
    local long = ("k"):rep(50)
    watched[2], watched.x = nil, nil
    watched[1] = "a" watched[2] = "b" watched.x = "c" watched[1000] = "d" watched[2.0] = "e"
    local plain = { [long] = 1, [true] = 2, [-1] = 3, [0] = 4 }
    plain[long] = plain[long] + plain[true] + plain[-1] + plain[0]
    return table.concat(log, " "), watched[1], plain[("k"):rep(50)],
        pcall(function() plain[nil] = 1 end)
end)

case("barriers", function()
    local old, kept, total = { field = {}, {} }, {}, 0
    local function swap(value) total = total + #kept kept = value end
    for i = 1, 1500 do
        total = total + #old.field + #old[1]
        old.field, old[1] = { i }, { i, i }
        swap({ i, i, i })
        collectgarbage("step")
    end
    return total
end)

case("counting", function()
    local seen = {}
    local top, bottom = math.maxinteger, math.mininteger
    for _, range in ipairs({ { 1, 3, 1 }, { 3, 1, 1 }, { 3, 1, -1 }, { 1, 3, -1 }, { 2, 2, -1 },
        { top - 1, top, 1 }, { bottom + 1, bottom, -1 }, { bottom, top, top }, { 1, 6, 2 },
        { 1, 2.5, 1 }, { 0.5, 2, 1 }, { 1, 0, -0.5 } }) do
        for i = range[1], range[2], range[3] do
            seen[#seen + 1] = i
        end
    end
    return table.concat(seen, " "), pcall(function() for _ = 1, 2, 0 do end end)
end)

case("iterating", function()
    local mixed = { 10, 20, nil, 40, [2.5] = 1, [true] = 2, [print] = 3, [cases] = 4, [-5] = 5 }
    for i = 1, 200 do mixed["key" .. i] = i % 70 == 0 and i or nil end
    local last, count = nil, 0
    for key, value in pairs(mixed) do
        local expected_key, expected = next(mixed, last)
        assert(key == expected_key and value == expected)
        last, count = key, count + 1
    end
    assert(next(mixed, last) == nil)
    for size = 1, 20 do
        local list = {}
        for i = 1, 17 do list[i] = i end
        for i = 17, size + 1, -1 do list[i] = nil end
        local length = #list
        list[17], list.x = 17, 0
        for key, value in pairs(list) do length = length - (key == value and 1 or 0) end
        assert(length == (size < 17 and -1 or 0))
    end
    for key, _, third in next, mixed, 2 do count = count + (third or 1) last = key end
    for key in pairs(mixed) do mixed[key] = nil collectgarbage() end
    local endless = setmetatable({ 1 }, { __index = function(_, i) return i < 4 and i or nil end })
    for _, value in ipairs(endless) do count = count + 100 * value end
    for _, value in ipairs({ [1] = 1, [2] = false, [3] = 3 }) do count = count + (value or 0) end
    for word in ("a bc"):gmatch("%a+") do count = count + #word end
    local closer = setmetatable({}, { __close = function() count = -count end })
    for _ in next, { 1, 2 }, nil, closer do count = count + 1 end
    return count, next(mixed), last ~= nil
end)

case("calling", function()
    local function none() end
    local function one(a) return a end
    local function three(a, b, c) return a, b, c end
    local function all(...) return ... end
    local function open(a) return a, three(a) end
    local a, b, c = none()
    local d, e = one(1, 2)
    local f = three(3)
    local g, h, i, j = math.modf(4.5)
    local callable = setmetatable({}, { __call = function(_, x) return x end })
    return a, b, c, d, e, f, g, h, i, j, #{ all(1, 2, three(4, 5, 6)) }, callable(7), #{ open(8) },
        #("x"):rep(300):upper(), ("%s"):format(9), select("#", table.unpack({}, 1, 200))
end)

case("building", function()
    local order = 0
    for round = 1, 200 do
        local made = { a = 1, b = 2, c = nil, d = 4, [round] = 5, e = {}, f = 7, g = 8 }
        made.b, made.d = nil, nil
        for i = 1, round % 9 do made["k" .. round * i] = i end
        for key in pairs(made) do order = order * 3 + #tostring(key) + tostring(key):byte(-1) end
    end
    local late = {}
    local object = setmetatable({ spare = nil }, late)
    local before = object.x
    late.__index = { x = 1 }
    return order, before, object.x
end)

case("growing", function()
    local depth = 0
    local function dive(n)
        local here = n
        local function get() return here end
        local below = n > 0 and dive(n - 1) or #table.pack(table.unpack({}, 1, 300))
        depth = depth + 1
        return below + get()
    end
    local total = dive(100)
    collectgarbage()
    return total + dive(3), depth
end)

case("yielding", function()
    local pause = function() return coroutine.yield(1) end
    local slow = setmetatable({}, { __index = pause, __newindex = pause, __add = pause,
        __lt = pause, __concat = pause, __len = pause })
    local result, total = nil, 0
    for step in coroutine.wrap(function()
        slow.x = 1
        for _ in coroutine.yield, 1 do break end
        result = { slow.x, slow[1], slow + 1, slow < slow, slow .. "", #slow, pcall(pause) }
    end) do
        total = total + step
    end
    return total, result[4], result[7]
end)

return table.unpack(cases)
