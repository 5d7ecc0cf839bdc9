-- Every operator, in every form of its operands, on every pair of awkward values.
-- luacheck: read globals work heap
local loud = {}
for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "idiv", "band", "shl", "unm", "len",
    "eq", "lt", "le", "concat" }) do
    loud["__" .. event] = function(a, b) return type(a) ~= type(b) and event end
end
local values = table.pack(nil, false, true, 0, 1, -1, 7, -7, 31, 32, -32, 16777215, 16777217,
    math.maxinteger, math.mininteger, 0.0, -0.0, 1.0, -7.0, 2.5, -2.5, 16777216.0, 1e-40, 3e38,
    math.huge, -math.huge, 0 / 0, "7", "x", ("x"):rep(50), ("x"):rep(50), {}, {},
    setmetatable({}, loud), setmetatable({}, loud), print)

local binary = {
    function(a, b) return a + b, a - b, a * b, a / b end,
    function(a, b) return a % b, a // b end,
    function(a, b) return a & b, a | b, a ~ b, a << b, a >> b end,
    function(a, b) return a == b, a ~= b, a and b, a or b end,
    function(a, b) return a < b, a <= b, a > b, a >= b end,
    function(a, b)
        local least, most = math.min(a, b), math.max(a, b)
        if tostring(least) ~= tostring(b < a and b or a) and b
            or tostring(most) ~= tostring(a < b and b or a) and b then
            print("wrong extreme of", a, b)
        end
        return least, most
    end,
}
local unary = {
    function(a) return a + 1, a - 127, a + 1000, a - 0.5, 3 * a, a * 0.1, a / 2, 1 / a end,
    function(a) return a % 3, a % -3, a // 3, a // -3, a % 2.5, a // 0.5, a ^ 2, 2 ^ a end,
    function(a) return a & 0xFF, a | 256, a ~ -1, a >> 1, a << 3, a >> 40, 1 << a, ~a end,
    function(a) return a < 1, a <= -7, a > 0, a >= 7, 1 < a, a < 1.0, a > 2.5, a >= 1000 end,
    function(a) return a == 1, a ~= -7, a == 0.0, a == 2.5, a == "x", a == nil, a == true end,
    function(a) return not a, a and 1 or -65535, not a and 65536 or 65536.0, -65535.0, 0.0 end,
    function(a) return 1 + a, 2.5 + a, 2 - a, a - 0, a * 2, 255 & a, 1 | a, -1 ~ a, 8 >> a end,
    function(a) return -a end,
    function(a) return #a end,
    function(a) return a .. 1 end,
    function(a) return a % 0 end,
    function(a) return a // 0 end,
    function(a) return a.x, a[1], a[a] end,
    function(a) return a() end,
}

local sum, known, known_count = 0, {}, 0
local function mix(...)
    for i = 1, select("#", ...) do
        local value = select(i, ...)
        if math.type(value) == "float" then
            value = ~string.unpack("i4", string.pack("f", value))
        elseif not math.type(value) then
            value = value or tostring(value)
            known_count = known_count + 1
            known[value] = known[value] or known_count
            value = known[value]
        end
        sum = sum * 31 + value
    end
end

for n, operation in ipairs(binary) do
    for i = 1, values.n do
        for j = 1, values.n do
            mix(pcall(operation, values[i], values[j]))
        end
    end
    print("binary", n, sum, work(), heap())
end
for n, operation in ipairs(unary) do
    for i = 1, values.n do
        mix(pcall(operation, values[i]))
    end
    print("unary", n, sum, work(), heap())
end
for i = -300, 300 do
    local x = i * i * i / 7
    assert(math.floor(x) == x // 1 and math.floor(1 / (x + 0.25)) == 1 / (x + 0.25) // 1)
    assert(math.abs(x) == (x < 0 and -x or x) and math.type(math.floor(x)) == "integer")
end
print(binary[2](-7, 2))
print(binary[5](16777217, 16777216.0))
