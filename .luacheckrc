std = "lua54"
max_line_length = 100
unused_args = false
-- A script's callbacks, and the functions that `GameObject.Send` calls, are its globals.
allow_defined_top = true
ignore = { "131" }
globals = { "Persistent" }
read_globals = {
    "Animator", "Audio", "Camera", "Character", "Effects", "GameObject", "Input", "Log", "Music",
    "Physics", "Profiler", "Renderer", "SaveData", "Scene", "Script", "Sprite", "Time",
    "Transform", "UI",
}
