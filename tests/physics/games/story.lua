-- Runs a test as a story that waits for frames. It logs what is wrong, and at last "done".
local story = { events = {} }

function story.tell(chapters)
    local run = coroutine.wrap(function()
        for _, chapter in ipairs(chapters) do
            chapter()
        end
        Log.Print("done")
        while true do
            coroutine.yield()
        end
    end)
    return run
end

function story.frames(count, each)
    for frame = 1, count do
        if each then
            each(frame)
        end
        coroutine.yield()
    end
end

-- Numbers must be within 2 cm; `wanted` may be shorter than what was got.
function story.expect(what, wanted, ...)
    for i = 1, math.max(#wanted, 1) do
        local want, got = wanted[i], select(i, ...)
        local near = type(want) == "number" and type(got) == "number"
            and math.abs(want - got) <= (wanted.within or 0.02)
        if not near and want ~= got then
            Log.Print(what, "has", i, got, "for", want)
        end
    end
end

function story.refused(part, ...)
    local ok, message = pcall(...)
    story.expect(message or "a call", { true }, not ok and message:find(part, 1, true) ~= nil)
end

-- Lets a frame pass, and checks what listener.lua has heard since the last time.
function story.hear(what, wanted)
    coroutine.yield()
    story.expect(what, { wanted }, table.concat(story.events, " "))
    story.events = {}
end

story.objects = setmetatable({}, { __index = function(_, name) return GameObject.Find(name) end })

return story
