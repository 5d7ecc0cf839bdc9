-- The player's script calls this, through `GameObject.Send`.
function Hit(id)
    Audio.PlayOneShot("pop")
    Effects.Burst(GameObject.Find("Confetti"), 24, Transform.GetWorldPosition(id))
    GameObject.Send(GameObject.Find("Score"), "Count")
    GameObject.Destroy(id)
end
