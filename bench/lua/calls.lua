local function larger(a, b)
    if a > b then
        return a
    end
    return b
end

function Update()
    local most = 0
    for i = 1, 200 do
        most = larger(most, i)
    end
end
