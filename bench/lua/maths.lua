function Update(_, dt)
    local sum = 0
    for i = 1, 50 do
        sum = sum + math.floor(math.max(math.sin(i * dt), math.sqrt(i)))
    end
    return sum
end
