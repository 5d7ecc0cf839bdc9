-- Asks the player a question, in the Dialog prefab.
local dialog = {}

local WIDTH, MARGINS, LINE = 264, 28, 14 -- pixels

-- Pauses the game until one of up to three choices is made, and returns that choice. Cancelling
-- gives the one whose index is `choices.cancel`, or else the first. Call it inside `Time.Run`.
function dialog.ask(question, choices)
    local box = GameObject.Find("Dialog")
    local items = {}
    for index = 1, 3 do
        items[index] = GameObject.Find("Choice " .. index, box)
        GameObject.SetActive(items[index], choices[index] ~= nil)
        UI.SetText(items[index], choices[index] or "")
    end
    local words, menu = GameObject.Find("Question", box), GameObject.Find("Choices", box)
    UI.SetText(words, question)
    UI.SetSize(menu, WIDTH, #choices * LINE)
    UI.SetSize(box, WIDTH, select(2, UI.GetSize(words)) + #choices * LINE + MARGINS)
    GameObject.SetActive(box, true)
    UI.Select(menu, items[1])
    Time.SetPaused(true)

    dialog.answer = nil -- menu.lua sets it
    repeat
        Time.Wait()
    until dialog.answer
    GameObject.SetActive(box, false)
    Time.Wait() -- or the hero would jump at the press that answered
    Time.SetPaused(false)
    return choices[dialog.answer] or choices[choices.cancel or 1]
end

return dialog
