function Update()
    local sum = 0
    for i = 1, 1000 do
        sum = sum + i * 3
    end
    return sum
end
