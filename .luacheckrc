std = "lua54"
max_line_length = 100
unused_args = false
globals = { "Start", "Update" }
read_globals = {
    "Audio", "GameObject", "Input", "Log", "Music", "Properties", "SaveData", "Scene", "Time",
    "Transform",
}
