-- Points the camera at the middle of its actor's map.

---@class View: Script
View = {}

function View:OnStart()
    local map = self.actor:GetComponent("Tilemap")
    Camera.SetPosition(Vector2(map.width, map.height) * map.cell_size / 2)
end
