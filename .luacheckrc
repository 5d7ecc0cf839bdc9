std = "lua54"
max_line_length = 100
unused_args = false
globals = {
    "OnAnimationEnd", "OnAnimationEvent", "OnAnimationLoop", "OnDestroy", "OnTriggerEnter",
    "OnTriggerExit", "Start", "Update",
}
read_globals = {
    "Animator", "Audio", "Camera", "Character", "GameObject", "Input", "Log", "Music", "Physics",
    "Profiler", "Properties", "SaveData", "Scene", "Time", "Transform",
}
