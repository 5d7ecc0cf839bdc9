function Update(_, dt)
    local point
    for i = 1, 20 do
        point = { x = i, y = dt, z = 0 }
    end
    return point
end
