function Update() end
