-- What the player has done so far. It lives in `Persistent`, which outlasts a scene, and is copied
-- to and from the entries of `SaveData`.
local progress = {}

progress.MOST_HEARTS = 4
progress.ALL_FISH = 120
progress.ALL_PEARLS = 6

local PLACES = { "Hub", "Lagoon", "Hollow" }
local COUNTS = { "fish", "pearls", "lenses" }

-- Starts a new game.
function progress.reset()
    Persistent.game = {
        scene = "Hub",
        checkpoint = "Start", -- the name of the object at which the hero appears
        hearts = progress.MOST_HEARTS,
        fish = 0,
        pearls = 0,
        lenses = 0,
        -- Two integers for each place, with a bit for each treasure that is gone.
        taken = { Hub = { 0, 0 }, Lagoon = { 0, 0 }, Hollow = { 0, 0 } },
    }
end

function progress.store()
    local game = Persistent.game
    SaveData.Write("scene", game.scene)
    SaveData.Write("checkpoint", game.checkpoint)
    for _, count in ipairs(COUNTS) do
        SaveData.Write(count, game[count])
    end
    for _, place in ipairs(PLACES) do
        SaveData.Write(place, table.concat(game.taken[place], " "))
    end
end

function progress.restore()
    progress.reset()
    local game = Persistent.game
    local scene = SaveData.Read("scene")
    if game.taken[scene] then
        game.scene, game.checkpoint = scene, SaveData.Read("checkpoint") or "Start"
    end
    for _, count in ipairs(COUNTS) do
        game[count] = tonumber(SaveData.Read(count)) or 0
    end
    for _, place in ipairs(PLACES) do
        local low, high = (SaveData.Read(place) or ""):match("^(-?%d+) (-?%d+)$")
        game.taken[place] = { tonumber(low or 0), tonumber(high or 0) }
    end
end

-- Treasures are numbered in the order in which they start, which is their order in the scene.
local treasures = 0

function progress.number_treasure()
    assert(treasures < 64, "a scene has room for 64 treasures")
    treasures = treasures + 1
    return treasures - 1
end

function progress.is_taken(number)
    return Persistent.game.taken[Scene.GetName()][number // 32 + 1] & 1 << number % 32 ~= 0
end

function progress.take(number, count)
    local game = Persistent.game
    local bits, word = game.taken[Scene.GetName()], number // 32 + 1
    bits[word] = bits[word] | 1 << number % 32
    game[count] = game[count] + 1
end

function progress.summary()
    local game = Persistent.game
    return ("%d fish, %d pearls, %d lenses, %d hearts"):format(
        game.fish, game.pearls, game.lenses, game.hearts)
end

-- So that any scene can be played by itself while it is being made.
if not Persistent.game then
    progress.reset()
end

return progress
