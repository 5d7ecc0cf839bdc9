function Update()
    local sum = 0.0
    for _ = 1, 1000 do
        sum = sum * 0.99 + 1.5
    end
    return sum
end
