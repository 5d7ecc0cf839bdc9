function OnTriggerEnter(id, other)
    if GameObject.HasTag(other, "hero") and Sprite.GetClip(id) == "spin" then
        Audio.PlayOneShot("coin")
        Sprite.Play(id, "sparkle")
        GameObject.Send(GameObject.Find("Game"), "AddCoin")
    end
end

-- Only "sparkle" ends, since it does not loop.
function OnClipEnd(id)
    GameObject.Destroy(id)
end
