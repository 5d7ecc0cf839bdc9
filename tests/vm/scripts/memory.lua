-- Churns objects of every kind, then fills the heap, printing its figures all the way.
-- luacheck: read globals heap
local makers = {
    function(i) return {i, i} end,
    function(i) return {x = i, y = i, z = i} end,
    function(i) return ("s"):rep(i % 700) .. i end,
    function(i) return function() return i end end,
    function(i) return coroutine.wrap(function() return i end) end,
    function(i) return tostring(i):gmatch(".") end,
    function(i) return select(2, pcall(string.rep, i, {})) end,
    function(i) return setmetatable({}, {__gc = function() return i end}) end,
}

local kept, count = {}, 0

local function churn()
    for i = 1, 4000 do
        kept[math.random(500)] = makers[i % #makers + 1](i)
        if i % 250 == 0 then
            print(heap(), collectgarbage("count"))
        end
    end
end

local function fill()
    while true do
        count = count + 1
        kept = {kept, makers[count % 4 + 1](count)}
    end
end

local function recover()
    print(count, heap())
    kept = nil
    collectgarbage()
    print("recovered", heap() < 40 * 1024, #("x"):rep(20000))
end

return churn, fill, recover
