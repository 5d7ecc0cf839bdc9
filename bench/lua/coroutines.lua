local step = coroutine.wrap(function()
    while true do
        coroutine.yield()
    end
end)

function Update()
    for _ = 1, 50 do
        step()
    end
end
