-- Prints a digest of many results of each operation on numbers, and some in full.
local function digest(text, sum)
    for i = 1, #text do
        sum = sum * 31 + text:byte(i)
    end
    return sum
end

local values = {0.0, -0.0, 1, -1, 0.5, 3, 0.1, 1e-40, 3e38, 1 / 0, -1 / 0, 0 / 0, 16777217}
for _ = 1, 12 do
    values[#values + 1] = (math.random() - 0.5) * 10 ^ math.random(-3, 6)
end

local operations = {
    arithmetic = function(a, b) return a + b, a - b, a * b, a / b end,
    division = function(a, b) return (a + 0.0) // b, (a + 0.0) % b, math.fmod(a + 0.0, b) end,
    order = function(a, b) return a < b and 1 or 0, a <= b and 1 or 0, a == b and 1 or 0 end,
    power = function(a, b) return a ^ b, math.atan(a, b) end,
}
for name, operation in pairs(operations) do
    local sum = 0
    for _, a in ipairs(values) do
        for _, b in ipairs(values) do
            for _, result in ipairs({operation(a, b)}) do
                sum = sum * 31 + string.unpack("i", string.pack("f", result))
            end
        end
    end
    print(name, sum)
end

for name in ("sin cos tan asin acos exp log sqrt floor ceil modf deg rad abs"):gmatch("%a+") do
    local sum = 0
    for _, a in ipairs(values) do
        sum = digest(("%q"):format(math[name](a)), sum)
    end
    print(name, sum)
end

for _, a in ipairs(values) do
    local exact = ("%.12e"):format(a)
    print(a, ("%g %+9.3f %a"):format(a, a, a), exact, tonumber(exact), math.tointeger(a))
end
print(("%5d|%-5x|%#o|%c|%5.2s|%q"):format(-42, 255, 8, 65, "text", "a\n\0b"))
print(string.packsize("!lTbd"), #string.pack("s", ""), string.unpack("d", string.pack("d", 0.1)))
