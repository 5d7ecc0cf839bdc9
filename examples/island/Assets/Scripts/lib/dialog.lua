-- Asks the player a question, in the Dialog prefab.
local dialog = {}

-- Pauses the game until one of up to three choices is made, and returns that choice. Cancelling
-- gives the first, so put the harmless one there. Call it inside `Time.Run`.
function dialog.ask(question, choices)
    local box = GameObject.Find("Dialog")
    local items = {}
    for index = 1, 3 do
        items[index] = GameObject.Find("Choice " .. index, box)
        GameObject.SetActive(items[index], choices[index] ~= nil)
        UI.SetText(items[index], choices[index] or "")
    end
    UI.SetText(GameObject.Find("Question", box), question)
    GameObject.SetActive(box, true)
    UI.Select(GameObject.Find("Choices", box), items[1])
    Time.SetPaused(true)

    dialog.answer = nil -- menu.lua sets it
    repeat
        Time.Wait()
    until dialog.answer
    GameObject.SetActive(box, false)
    Time.Wait() -- or the hero would jump at the press that answered
    Time.SetPaused(false)
    return choices[dialog.answer]
end

return dialog
