-- Prints what stock Lua leaves to addresses, the clock and the locale.
local keys = {"one", "two", ("long"):rep(20), 1.5, -7, true, print, math.sin}
keys[#keys + 1] = coroutine.create(print)
for i = 1, 20 do
    keys[#keys + 1] = i % 2 == 0 and {} or function() return i end
end
local set = {}
for i, key in ipairs(keys) do
    set[key] = i
end
for key, i in pairs(set) do
    print(i, key, ("%12p"):format(key))
end

print(math.random(1000), math.random(0), math.random())
math.randomseed(7)
print(math.random(1000), math.randomseed())

-- Sorted input with ties, long enough for the pivot to be chosen at random.
local items = {}
for i = 1, 600 do
    items[i] = {rank = i % 150 == 0 and i or 0, id = i}
end
table.sort(items, function(a, b) return a.rank < b.rank end)
print(items[1].id, items[200].id, items[400].id)

print("a" < "B", "é" < "z", "a\0b" < "a\0c", ("éa"):upper(), ("é_ 9"):gsub("%w", "x"))
print(utf8.len("né"), utf8.char(233, 0x3042), collectgarbage("count"))
