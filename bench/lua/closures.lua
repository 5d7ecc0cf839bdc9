function Update()
    local sum = 0
    for i = 1, 20 do
        local function get()
            return i
        end
        sum = sum + get()
    end
    return sum
end
