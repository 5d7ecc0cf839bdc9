std = "lua54"
max_line_length = 100
unused_args = false
globals = { "OnAnimationEnd", "OnAnimationEvent", "OnAnimationLoop", "Start", "Update" }
read_globals = {
    "Animator", "Audio", "GameObject", "Input", "Log", "Music", "Profiler", "Properties", "SaveData", "Scene",
    "Time", "Transform",
}
