local score = 0

function Update()
    local text
    for _ = 1, 10 do
        score = score + 1
        text = "Score " .. score .. string.format(" x%02d", score % 100)
    end
    return text
end
