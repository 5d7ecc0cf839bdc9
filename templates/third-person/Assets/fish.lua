-- The collider's mask lets only the player set this off.
function OnTriggerEnter(id, other)
    Audio.PlayOneShot("gulp")
    GameObject.Send(GameObject.Find("Score"), "Count")
    GameObject.Destroy(id)
end
