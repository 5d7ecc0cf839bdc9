-- Counts the balloons down.
local left

function Start(id)
    left = #GameObject.FindWithTag("balloon")
    UI.SetText(id, "Pop the balloons with R1")
end

function Count(id)
    left = left - 1
    Log.Print(left .. " balloons left")
    UI.SetText(id, left == 0 and "You popped them all!" or left .. " to go")
end
