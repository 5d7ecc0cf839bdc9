-- Gives back a heart.
local progress = require("progress")
local stage = require("stage")

function OnTriggerEnter(id, other)
    local game = Persistent.game
    game.hearts = math.min(game.hearts + 1, progress.MOST_HEARTS)
    Audio.PlayOneShot("heal")
    stage.burst("Sparkle", 5, id, 0)
    stage.refresh_hud()
    GameObject.Destroy(id)
end
