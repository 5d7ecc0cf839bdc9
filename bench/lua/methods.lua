local Counter = {}
Counter.__index = Counter

function Counter:add(amount)
    self.count = self.count + amount
end

local counter = setmetatable({ count = 0 }, Counter)

function Update()
    for i = 1, 200 do
        counter:add(i)
    end
end
