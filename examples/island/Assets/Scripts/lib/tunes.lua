-- Plays the music.
local tunes = {}

-- Music outlasts a scene, so a piece that is playing already is left to go on.
function tunes.play(name)
    if Persistent.tune ~= name then
        Persistent.tune = name
        Music.Play(name, true)
    end
end

return tunes
