-- Recurses in every way there is. At each of the deepest levels it also does what takes most stack.
local depth, again
local subject, pattern = ("a"):rep(70), ("a?"):rep(70)

local function match_deeply()
    return subject:gsub(pattern, "")
end

local function with(event, method)
    return setmetatable({}, {[event] = method or again})
end

local ways = {
    function() return 1 + again() end,
    function() error(select(2, pcall(again)), 0) end,
    function() xpcall(error, again) end,
    function() xpcall(match_deeply, again) end,
    function() return with("__index").x end,
    function() return with("__concat") .. "" end,
    function() return ("%s"):format(with("__tostring")) end,
    function() return table.concat(with("__index"), "", 1, 1) end,
    function() return ("x"):gsub(".", again) end,
    function() table.sort({1, 2}, again) end,
    function() for _ in again do depth = 0 end end,
    function() error(select(2, coroutine.resume(coroutine.create(again))), 0) end,
    function()
        pcall(function()
            local _ <close> = with("__close")
            error()
        end)
    end,
    function()
        local thread = coroutine.create(function()
            local _ <close> = with("__close")
            coroutine.yield()
        end)
        coroutine.resume(thread)
        coroutine.close(thread)
    end,
}

local callbacks = {}
for i, way in ipairs(ways) do
    local function run()
        depth = 0
        function again()
            depth = depth + 1
            if depth < 70 then
                with("__gc", match_deeply)
                pcall(match_deeply)
            end
            return way()
        end
        again()
    end
    callbacks[#callbacks + 1] = run
    callbacks[#callbacks + 1] = function() print("way", i, "reached", depth) end
end
return table.unpack(callbacks)
