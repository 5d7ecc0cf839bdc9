-- Carries an object back and forth, for enemies and rafts.
local shuttle = {}

local REST = 0.15 -- at each end it waits for twice this share of a crossing

-- Returns a function of `dt` that moves the object between where it is now and `offset` from there,
-- taking `seconds` each way. That function returns true when the object turns round.
function shuttle.new(id, offset, seconds)
    local x, y, z = Transform.GetPosition(id)
    local dx, dy, dz = offset.x, offset.y, offset.z
    local share, rate = 0.0, 1 / seconds
    return function(dt)
        share = share + rate * dt
        if share > 0 and share < 1 then
            Transform.SetPosition(id, x + dx * share, y + dy * share, z + dz * share)
        elseif share >= 1 + REST and rate > 0 or share <= -REST and rate < 0 then
            rate = -rate
            return true
        end
    end
end

return shuttle
