local cells = {}
for i = 1, 201 do
    cells[i] = i
end

function Update()
    for i = 1, #cells - 1 do
        cells[i] = cells[i + 1] & 255
    end
end
