-- The lighthouse keeper, who says what to do next.
local stage = require("stage")

local ADVICE = { -- by the number of lenses found
    [0] = "KEEPER: Pip! Crabs stole both lenses from the lamp. Take the west boat, to the left. "
        .. "And mind the sea: you never learned to swim.",
    "KEEPER: The Sun Lens! Well done. Their king has the other, in Glowcap Hollow. "
        .. "Take the east boat, past my cottage.",
    "KEEPER: Both of them, and just in time! Up the hill to the lighthouse door with you.",
}

function OnTriggerEnter(id, other)
    Audio.PlayOneShot("mumble")
    stage.say(ADVICE[math.min(Persistent.game.lenses, #ADVICE)], 5)
end
