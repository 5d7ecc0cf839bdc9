local list, named = {}, {}
for i = 1, 100 do
    list[i], named["key" .. i] = i, i
end

function Update()
    local sum = 0
    for _, value in ipairs(list) do
        sum = sum + value
    end
    for _, value in pairs(named) do
        sum = sum + value
    end
    return sum
end
