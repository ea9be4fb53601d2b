---@meta

-- Tilewright's Lua API, for the Lua language server. Games do not load this file.
-- X points right and Y down. Cells count from 0, and lists from 1.

---Red, green, blue and perhaps alpha, each from 0 to 255.
---@alias Color integer[]

---A tile's id, which is written as it is, or a terrain's name, which is painted. `""` erases.
---@alias Brush integer|string

---@alias LiquidKind "water"|"lava"|"honey"|string

---What a map's author noted, by name.
---@alias Properties table<string, any>

---@alias MouseButton 1|2|3|"left"|"middle"|"right"

---A key, by its place on a US keyboard. A punctuation mark is its own name.
---@alias Key
---| "a"|"b"|"c"|"d"|"e"|"f"|"g"|"h"|"i"|"j"|"k"|"l"|"m"|"n"|"o"|"p"|"q"|"r"|"s"|"t"|"u"|"v"|"w"|"x"|"y"|"z"
---| "0"|"1"|"2"|"3"|"4"|"5"|"6"|"7"|"8"|"9"
---| "f1"|"f2"|"f3"|"f4"|"f5"|"f6"|"f7"|"f8"|"f9"|"f10"|"f11"|"f12"
---| "up"|"down"|"left"|"right"|"space"|"enter"|"return"|"escape"|"tab"|"backspace"|"delete"|"insert"
---| "home"|"end"|"pageup"|"pagedown"|"lshift"|"rshift"|"lctrl"|"rctrl"|"lalt"|"ralt"
---| string

-- Vectors

---Makes a vector. A part that is left out is 0.
---@param x? number
---@param y? number
---@return Vector2
function Vector2(x, y) end

---A position, a direction or a cell. Assigning one to a variable does not copy it.
---@class Vector2
---@field x number # To the right.
---@field y number # Downward.
---@operator add(Vector2): Vector2
---@operator sub(Vector2): Vector2
---@operator mul(number): Vector2
---@operator div(number): Vector2
---@operator unm: Vector2
local Vector2 = {}

---The distance from (0, 0).
---@return number
function Vector2:Length() end

-- Actors and components

---An actor of the scene. It keeps its name and uid after it is destroyed.
---@class ActorRef
local ActorRef = {}

---The name from its scene or template.
---@return string
function ActorRef:GetName() end

---The number that tells it from every other actor.
---@return integer
function ActorRef:GetUID() end

---False once it has been removed, which happens after the updates of the tick that destroys it.
---@return boolean
function ActorRef:IsValid() end

---Its first component of a built-in or script type, or nil.
---@param type string
---@return any
---@overload fun(self: ActorRef, type: "Tilemap"): Tilemap
---@overload fun(self: ActorRef, type: "Transform"): Transform
---@overload fun(self: ActorRef, type: "Rigidbody"): Rigidbody
---@overload fun(self: ActorRef, type: "SpriteRenderer"): SpriteRenderer
function ActorRef:GetComponent(type) end

---The component under a key of its `components`, or nil.
---@param key string
---@return any
function ActorRef:GetComponentByKey(key) end

---Removes one of its components after this tick's updates.
---@param component Component|table
function ActorRef:RemoveComponent(component) end

---What every component has.
---@class Component
---@field actor ActorRef # Its owner.
---@field key string # Its key among the owner's components.
---@field enabled boolean # Whether it is switched on.
local Component = {}

---A component written in Lua. Put `@class Hero: Script` above `Hero = {}` to give `self` its type.
---@class Script: Component
local Script = {}

---Called once, before the first update.
function Script:OnStart() end

---Called every tick.
function Script:OnUpdate() end

---Called every tick, after every script's `OnUpdate`.
function Script:OnLateUpdate() end

---Called when the script, its actor or its scene is removed, and after every `OnQuit` when the game ends.
function Script:OnDestroy() end

---Called when the game ends.
function Script:OnQuit() end

---Called when the actor begins to touch a body or a map.
---@param contact Contact
function Script:OnCollisionEnter(contact) end

---Called when the actor stops touching a body or a map.
---@param contact Contact
function Script:OnCollisionExit(contact) end

---Called when an overlap with a trigger body or a trigger tile begins.
---@param contact Contact
function Script:OnTriggerEnter(contact) end

---Called when an overlap with a trigger body or a trigger tile ends.
---@param contact Contact
function Script:OnTriggerExit(contact) end

---What a collision or trigger callback is told.
---@class Contact
---@field other ActorRef # The actor on the other side.
---@field point Vector2 # Where they met, in world units.
---@field normal Vector2 # The direction out of the other's surface.
---@field cell? Vector2 # The cell, if one of the two is a map.

---An actor's place, relative to its parent if it has one. Writing it moves the actor's body too.
---@class Transform: Component
---@field x number # In world units.
---@field y number # In world units.
---@field rotation number # In degrees, clockwise.
local Transform = {}

---A picture that follows its actor. At scale 1, 100 pixels cover a world unit.
---@class SpriteRenderer: Component
---@field sprite string # The image's path under `images/`, or `""` for none.
---@field scale_x number # The stretch across. A negative one mirrors.
---@field scale_y number # The stretch down. A negative one mirrors.
---@field pivot_x number # The part of the width that lies left of the actor.
---@field pivot_y number # The part of the height that lies above the actor.
---@field r number # The red of the tint.
---@field g number # The green of the tint.
---@field b number # The blue of the tint.
---@field a number # The opacity, where 255 is full.
---@field sorting_order integer # Higher orders cover lower ones.
---@field columns integer # The columns of frames in its sheet. It cannot be set.
---@field rows integer # The rows of frames in its sheet. It cannot be set.
---@field frame integer # The frame that shows, from 1. Setting it stops the animation.
---@field animation string # The name of the animation that plays, or `""` for none.
---@field is_finished boolean # Whether an animation that does not loop has reached its end.
local SpriteRenderer = {}

---A body in the physics world. Of its own fields, scripts may write only `gravity_scale`.
---@class Rigidbody: Component
---@field body_type "dynamic"|"kinematic"|"static" # Whether forces move it, only scripts do, or it stays.
---@field collider_type "box"|"circle"|"capsule" # Its shape.
---@field width number # In world units.
---@field height number # In world units.
---@field radius number # Of a circle, in world units.
---@field gravity_scale number # The factor on gravity for this body.
---@field density number # Its mass for each unit of area.
---@field friction number # Its grip, which combines with the other surface's.
---@field bounciness number # The share of its speed that a bounce gives back.
---@field fixed_rotation boolean # Whether it never turns.
---@field is_trigger boolean # Whether it only reports overlaps, and stops nothing.
---@field floats boolean # Whether liquid lifts and slows it.
local Rigidbody = {}

---A copy of its centre in the world.
---@return Vector2
function Rigidbody:GetPosition() end

---Puts it somewhere at once.
---@param x number
---@param y number
---@overload fun(self: Rigidbody, position: Vector2)
function Rigidbody:SetPosition(x, y) end

---A copy of its velocity, in world units a second.
---@return Vector2
function Rigidbody:GetVelocity() end

---Replaces its velocity.
---@param x number
---@param y number
---@overload fun(self: Rigidbody, velocity: Vector2)
function Rigidbody:SetVelocity(x, y) end

---Pushes it for one tick.
---@param x number
---@param y number
---@overload fun(self: Rigidbody, force: Vector2)
function Rigidbody:AddForce(x, y) end

---Lets it fall through the one-way platform that it stands on.
function Rigidbody:DropThrough() end

-- The player's globals

---Finds, makes and destroys actors.
---@class Actor
Actor = {}

---The oldest actor with a name, or nil.
---@param name string
---@return ActorRef?
function Actor.Find(name) end

---Makes an actor from `actor_templates/NAME.template`.
---@param template string
---@param overrides? table<string, table|string> # Fields for its components by their keys, and the `level` of its Tilemap.
---@return ActorRef
function Actor.Instantiate(template, overrides) end

---Removes an actor and its children after this tick's updates.
---@param actor ActorRef
function Actor.Destroy(actor) end

---Changes the scene.
---@class Scene
Scene = {}

---Replaces all actors with those of `scenes/NAME.scene` when the next tick starts.
---@param name string
function Scene.Load(name) end

---The running game.
---@class Application
Application = {}

---The number of this tick, from 0.
---@return integer
function Application.GetFrame() end

---The seconds in a tick, which never vary.
---@return number
function Application.GetDeltaTime() end

---Ends the game after this tick.
function Application.Quit() end

---Whether the game is ending, as it is in `OnQuit` and in the `OnDestroy` after that.
---@return boolean
function Application.IsQuitting() end

---Enters or leaves the full screen.
---@param fullscreen boolean
function Application.SetFullscreen(fullscreen) end

---Whether the game has the full screen.
---@return boolean
function Application.IsFullscreen() end

---How a sound is played.
---@class SoundOptions
---@field volume? number # From 0 to 4. The default is 1.
---@field pitch? number # The speed, from 1/16 to 16. At 2 it is an octave higher.
---@field loop? boolean # It plays until it is stopped.

---Sounds, named by their path under `sounds/`.
---@class Audio
Audio = {}

---Reads a sound now, so that its first `Play` is quick.
---@param name string
function Audio.Load(name) end

---Starts a sound, and returns the number by which it is changed or stopped.
---@param name string
---@param options? SoundOptions
---@return integer sound
function Audio.Play(name, options) end

---Stops a sound, if it still plays.
---@param sound integer
function Audio.Stop(sound) end

---Stops every sound.
function Audio.StopAll() end

---Changes the volume of a sound that plays.
---@param sound integer
---@param volume number
function Audio.SetVolume(sound, volume) end

---Changes the pitch of a sound that plays.
---@param sound integer
---@param pitch number
function Audio.SetPitch(sound, pitch) end

---Scales the volume of all sounds.
---@param volume number
function Audio.SetMasterVolume(volume) end

---The slots that a player's games are saved in.
---@class Saves
Saves = {}

---Reloads every map from a slot at once, and saves there from now on. What was not saved is lost.
---@param name string
function Saves.Use(name) end

---The slot in use. A game starts in `"default"`.
---@return string
function Saves.Current() end

---The slots that hold a save, by name.
---@return string[]
function Saves.List() end

---Removes the saves of a slot that is not in use. False if it had none.
---@param name string
---@return boolean
function Saves.Delete(name) end

---@alias GamepadButton "a"|"b"|"x"|"y"|"left_shoulder"|"right_shoulder"|"back"|"start"|"left_stick"|"right_stick"|"up"|"down"|"left"|"right"
---@alias GamepadAxis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"

---The keyboard, the mouse and the gamepads, or the replay that stands in for them.
---@class Input
Input = {}

---Whether a key is held.
---@param key Key
---@return boolean
function Input.GetKey(key) end

---Whether a key was pressed in this tick.
---@param key Key
---@return boolean
function Input.GetKeyDown(key) end

---Whether a key was released in this tick.
---@param key Key
---@return boolean
function Input.GetKeyUp(key) end

---Whether a button is held.
---@param button MouseButton
---@return boolean
function Input.GetMouseButton(button) end

---Whether a button was pressed in this tick.
---@param button MouseButton
---@return boolean
function Input.GetMouseButtonDown(button) end

---Whether a button was released in this tick.
---@param button MouseButton
---@return boolean
function Input.GetMouseButtonUp(button) end

---The pointer, in pixels of the game's resolution.
---@return Vector2
function Input.GetMousePosition() end

---The notches that the wheel has turned in this tick. Y is positive away from the player.
---@return Vector2
function Input.GetMouseWheel() end

---The characters that were typed in this tick.
---@return string
function Input.GetText() end

---Whether a gamepad is connected. They count from 1, which is the default.
---@param gamepad? integer
---@return boolean
function Input.IsGamepadConnected(gamepad) end

---Whether a gamepad's button is held.
---@param button GamepadButton
---@param gamepad? integer
---@return boolean
function Input.GetGamepadButton(button, gamepad) end

---Whether a gamepad's button was pressed in this tick.
---@param button GamepadButton
---@param gamepad? integer
---@return boolean
function Input.GetGamepadButtonDown(button, gamepad) end

---Whether a gamepad's button was released in this tick.
---@param button GamepadButton
---@param gamepad? integer
---@return boolean
function Input.GetGamepadButtonUp(button, gamepad) end

---A stick from -1 to 1, with down as positive, or a trigger from 0 to 1.
---@param axis GamepadAxis
---@param gamepad? integer
---@return number
function Input.GetGamepadAxis(axis, gamepad) end

---What the screen shows of the world.
---@class Camera
Camera = {}

---Puts a world position at the middle of the screen.
---@param x number
---@param y number
---@overload fun(center: Vector2)
function Camera.SetPosition(x, y) end

---Sets the magnification. At 1, a world unit is 100 pixels.
---@param zoom number
function Camera.SetZoom(zoom) end

---The world position under a pixel.
---@param x number
---@param y number
---@return Vector2
---@overload fun(position: Vector2): Vector2
function Camera.ScreenToWorld(x, y) end

---The screen's width and height in world units.
---@return Vector2
function Camera.GetViewSize() end

---What `Physics.Raycast` met.
---@class PhysicsHit
---@field actor ActorRef # The owner of the body or the map.
---@field point Vector2 # Where, in world units.
---@field normal Vector2 # The direction out of the surface.
---@field platform? integer # Which of the platforms of `MoveBox` it is, unless it is the map itself.
---@field cell? Vector2 # The cell, if it met a map.

---All bodies and maps together. Any two numbers may be given as one `Vector2`.
---@class Physics
Physics = {}

---Sets the acceleration of every dynamic body.
---@param x number
---@param y number
---@overload fun(gravity: Vector2)
function Physics.SetGravity(x, y) end

---The first body or map on a ray, or nil. It passes triggers and whatever it starts in.
---@param from Vector2
---@param direction Vector2
---@param distance number
---@return PhysicsHit?
---@overload fun(x: number, y: number, dx: number, dy: number, distance: number): PhysicsHit?
---@overload fun(from: Vector2, dx: number, dy: number, distance: number): PhysicsHit?
---@overload fun(x: number, y: number, direction: Vector2, distance: number): PhysicsHit?
function Physics.Raycast(from, direction, distance) end

---The actors whose bodies reach into a box, triggers left out.
---@param center Vector2
---@param size Vector2
---@return ActorRef[]
---@overload fun(x: number, y: number, width: number, height: number): ActorRef[]
---@overload fun(center: Vector2, width: number, height: number): ActorRef[]
---@overload fun(x: number, y: number, size: Vector2): ActorRef[]
function Physics.OverlapBox(center, size) end

---A part of a picture, which `Image` takes in place of a name.
---@class ImagePart

---Pictures, named by their path under `images/` or by a `dynamic:` name. A draw lasts one tick.
---@class Image
Image = {}

---Draws a picture centred on a world position.
---@param name string|ImagePart
---@param x number
---@param y number
---@overload fun(name: string|ImagePart, position: Vector2)
function Image.Draw(name, x, y) end

---Draws a picture in the world, turned, stretched and tinted.
---@param name string|ImagePart
---@param x number
---@param y number
---@param degrees number
---@param scale_x number
---@param scale_y number
---@param pivot_x number
---@param pivot_y number
---@param r? number
---@param g? number
---@param b? number
---@param a? number
---@param order? integer
---@overload fun(name: string|ImagePart, position: Vector2, degrees: number, scale: Vector2, pivot: Vector2, r?: number, g?: number, b?: number, a?: number, order?: integer)
---@overload fun(name: string|ImagePart, position: Vector2, degrees: number, scale: Vector2, pivot_x: number, pivot_y: number, r?: number, g?: number, b?: number, a?: number, order?: integer)
---@overload fun(name: string|ImagePart, position: Vector2, degrees: number, scale_x: number, scale_y: number, pivot: Vector2, r?: number, g?: number, b?: number, a?: number, order?: integer)
---@overload fun(name: string|ImagePart, position: Vector2, degrees: number, scale_x: number, scale_y: number, pivot_x: number, pivot_y: number, r?: number, g?: number, b?: number, a?: number, order?: integer)
---@overload fun(name: string|ImagePart, x: number, y: number, degrees: number, scale: Vector2, pivot: Vector2, r?: number, g?: number, b?: number, a?: number, order?: integer)
---@overload fun(name: string|ImagePart, x: number, y: number, degrees: number, scale: Vector2, pivot_x: number, pivot_y: number, r?: number, g?: number, b?: number, a?: number, order?: integer)
---@overload fun(name: string|ImagePart, x: number, y: number, degrees: number, scale_x: number, scale_y: number, pivot: Vector2, r?: number, g?: number, b?: number, a?: number, order?: integer)
function Image.DrawEx(name, x, y, degrees, scale_x, scale_y, pivot_x, pivot_y, r, g, b, a, order) end

---Draws a picture over the world, from its top left corner, in pixels.
---@param name string|ImagePart
---@param x number
---@param y number
---@param width? number
---@param height? number
---@param r? number
---@param g? number
---@param b? number
---@param a? number
---@overload fun(name: string|ImagePart, position: Vector2, width?: number, height?: number, r?: number, g?: number, b?: number, a?: number)
function Image.DrawUI(name, x, y, width, height, r, g, b, a) end

---A picture's size in pixels.
---@param name string|ImagePart
---@return integer width
---@return integer height
function Image.GetSize(name) end

---The colour of one pixel, counted from 0.
---@param name string|ImagePart
---@param x integer
---@param y integer
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Image.GetPixel(name, x, y) end

---One frame of a sheet, counted from 1 along its rows. With `last` and `fps`, the frame that a loop from `frame` to `last` shows in this tick.
---@param name string|ImagePart
---@param columns integer
---@param rows integer
---@param frame integer
---@param last? integer
---@param fps? number
---@return ImagePart
function Image.GetFrame(name, columns, rows, frame, last, fps) end

---The picture of one of a map's tiles.
---@param map Tilemap
---@param id integer
---@return ImagePart
function Image.GetTile(map, id) end

---Writes a picture to a PNG file. Only under `tilewright exec`.
---@param name string
---@param path string
function Image.Save(name, path) end

---Writing on the screen.
---@class Text
Text = {}

---Draws text over the world for one tick, in pixels. `size` is the height of a line.
---@param text string
---@param x number
---@param y number
---@param size? number
---@param r? number
---@param g? number
---@param b? number
---@param a? number
---@overload fun(text: string, position: Vector2, size?: number, r?: number, g?: number, b?: number, a?: number)
function Text.Draw(text, x, y, size, r, g, b, a) end

---The size in pixels that `Draw` would give a text.
---@param text string
---@param size? number
---@return number width
---@return number height
function Text.Measure(text, size) end

---Chooses the font of later calls, by its path under `fonts/`. Without a name it is the built-in one.
---@param name? string
function Text.SetFont(name) end

---Messages for the developer.
---@class Debug
Debug = {}

---Like `print`, but to standard error.
---@param ... any
function Debug.Log(...) end

-- Tables that a map takes and gives

---How a tile is mirrored or turned.
---@class Flips
---@field horizontal? boolean # Left and right are swapped.
---@field vertical? boolean # Top and bottom are swapped.
---@field diagonal? boolean # X and Y are swapped.
---@field hex_turn? boolean # A hexagon is turned by a third.

---A Tiled object or an LDtk entity.
---@class MapObject
---@field id integer # What references to it hold.
---@field name string # The name that the author gave it.
---@field class string # Its class, or `""`.
---@field layer string # The name of its layer.
---@field level? string # The name of its level.
---@field properties Properties # Its custom properties.
---@field visible boolean # Whether it is drawn.
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile" # What kind of object it is.
---@field x number # In world units.
---@field y number # In world units.
---@field width number # In world units, or in cells for a flat shape on an isometric map.
---@field height number # In the same units as `width`.
---@field rotation number # In degrees, clockwise.
---@field points? Vector2[] # The corners of a polygon or a polyline, from its position.
---@field tile? integer # The id of a tile object.
---@field flips? Flips # The flips of a tile object.
---@field text? string # The words of a text object.

---What cells cost to enter, from 0.01 to 500. False blocks.
---@class Costs
---@field terrain? table<string, number|false> # By the name of a terrain.
---@field property? string|table<string, number|false> # A tile property that holds the cost, or costs for properties that are true.
---@field data? string|table<string, number|false> # The data that holds the cost, or costs for data that is not 0.
---@field liquid? table<LiquidKind, number|false> # By the kind of liquid.

---What a walker with gravity can do, in cells.
---@class SideView
---@field height? integer # The rows that it covers. The default is `size`.
---@field step_height? number # The highest step that it walks up or down, from 0 to 1. The default is 0.
---@field jump_height? integer # The highest ledge that it jumps onto. The default is 3.
---@field jump_reach? integer # The columns that it crosses in its highest jump. The default is 4.
---@field max_fall? integer # The most rows that it goes down at once. The default is 64.

---How a walker moves.
---@class NavigatorOptions
---@field diagonals? boolean|"none"|"cutting" # By default it steps diagonally, and cuts no corner.
---@field size? integer # The side of the square of cells that it covers. The default is 1.
---@field costs? Costs # What cells cost, where that is not 1.
---@field side_view? boolean|SideView # For a walker with gravity.

---How to search.
---@class PathOptions
---@field budget? integer # The most cells that the search may visit.
---@field nearest? boolean # In place of a failure, gives a path to the nearest cell that can be reached.
---@field any_angle? boolean # Gives only the cells where the path turns.

---How a walker with gravity gets to the next cell.
---@class Step
---@field kind "walk"|"slope"|"step"|"fall"|"drop"|"jump"|"link" # What it does.
---@field height? number # How many cells high it jumps.
---@field rise? number # How many cells it rises before it steers.

---How far a flow field reaches.
---@class FieldOptions
---@field limit? number # The highest cost that it has.

---What `RevealMap` reveals.
---@class RevealOptions
---@field seen_only? boolean # Only the cells that are in sight.

---The way from every cell to the cheapest of some goals. It follows the map.
---@class FlowField
local FlowField = {}

---The cell to go to, or nil on a goal and where there is no way.
---@param x integer
---@param y integer
---@return integer? x
---@return integer? y
---@return Step? step
---@overload fun(self: FlowField, cell: Vector2): integer?, integer?, Step?
function FlowField:Next(x, y) end

---What it costs from a cell to its goal, or nil.
---@param x integer
---@param y integer
---@return number?
---@overload fun(self: FlowField, cell: Vector2): number?
function FlowField:Cost(x, y) end

---All the cells that a walker can go between.
---@class Region
---@field id integer # It follows from its first cell.
---@field size? integer # The number of its cells, unless it has no end.
---@field enclosed boolean # Whether it has blocked cells all round.
---@field x integer # Its first column.
---@field y integer # Its first row.
---@field width integer # In cells.
---@field height integer # In cells.
local Region = {}

---The cells that it has now, as `x, y, ...`.
---@return integer[]
function Region:GetCells() end

---Finds paths over a map, and follows its edits.
---@class Navigator
local Navigator = {}

---The cheapest path as `x, y, ...` and its cost, or nil and the reason. A side view also gives its steps.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? PathOptions
---@return integer[]? path
---@return number|"unreachable"|"budget"|"not loaded" cost
---@return Step[]? steps
---@overload fun(self: Navigator, from: Vector2, to: Vector2, options?: PathOptions): integer[]?, number|"unreachable"|"budget"|"not, Step[]?
function Navigator:FindPath(x1, y1, x2, y2, options) end

---Whether a walker can still follow a path.
---@param path integer[]
---@return boolean
function Navigator:IsClear(path) end

---Joins two cells both ways at a cost.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param cost number
---@overload fun(self: Navigator, from: Vector2, to: Vector2, cost: number)
function Navigator:AddLink(x1, y1, x2, y2, cost) end

---Removes a link, and says whether there was one.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return boolean
---@overload fun(self: Navigator, from: Vector2, to: Vector2): boolean
function Navigator:RemoveLink(x1, y1, x2, y2) end

---A field that leads to the cheapest of some goals, given as `x, y, ...`.
---@param goals integer[]
---@param options? FieldOptions
---@return FlowField
function Navigator:FlowField(goals, options) end

---Whether there is a path between two cells.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return boolean
---@overload fun(self: Navigator, from: Vector2, to: Vector2): boolean
function Navigator:IsConnected(x1, y1, x2, y2) end

---A cell's region, or nil if it is blocked.
---@param x integer
---@param y integer
---@return Region?
---@overload fun(self: Navigator, cell: Vector2): Region?
function Navigator:GetRegion(x, y) end

---What one cell saw when it was asked.
---@class Sight
local Sight = {}

---Whether a cell is seen.
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: Sight, cell: Vector2): boolean
function Sight:Sees(x, y) end

---The cells that are seen, as `x, y, ...`.
---@return integer[]
function Sight:GetCells() end

---A level that touches another.
---@class Neighbor
---@field name string # Its name, which `Actor.Instantiate` takes as `level`.
---@field iid string # What stays the same when it is renamed.
---@field direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"|"above"|"below"|"overlapping" # Where it lies.

---A level of an LDtk project, or a map of a Tiled world.
---@class Level
---@field name string # The name that the author gave it.
---@field iid string # What stays the same when it is renamed.
---@field properties Properties # Its fields.
---@field x integer # Its first column in the map.
---@field y integer # Its first row in the map.
---@field width integer # In cells.
---@field height integer # In cells.
---@field world_x? integer # Its first column in its world, unless the layout is linear.
---@field world_y? integer # Its first row in its world.
---@field neighbors Neighbor[] # The levels that touch it.

---A new terrain.
---@class TerrainOptions
---@field frames (integer|integer[])[] # An id or a list of variants for each mask, of a 16-tile set or of a blob set.
---@field connect? "any"|"same" # Whether it joins every tile of the layer, the default, or only its own.

---How `SetTerrains` writes.
---@class SetTerrainsOptions
---@field skip_empty? boolean # Whether an empty name leaves the cell as it is.

---How `SetCells` and `Paste` write.
---@class WriteOptions
---@field skip_empty? boolean # Whether an empty tile leaves the cell as it is.
---@field reframe? boolean # Whether terrain tiles in and beside the rectangle are chosen again.

---A rectangle of cells, which a script may also make or save.
---@class Clip
---@field x? integer # The column that it was copied from.
---@field y? integer # The row that it was copied from.
---@field width integer # In cells.
---@field height integer # In cells.
---@field tiles integer[] # Ids with Tiled's flip bits, row by row.
---@field values? integer[] # The cells' values, row by row.
---@field paint? integer[] # The cells' Wang paint, row by row.

---What a kind of data is like.
---@class DataOptions
---@field type "bool"|"u8"|"u16"|"u32"|"i32"|"f32" # What each cell holds.
---@field default? number|boolean # What a cell holds until it is written. 0 or false if it is left out.

---One cell that has changed.
---@class Change
---@field x integer # Its column.
---@field y integer # Its row.
---@field kind "tile"|"value"|"tint"|"liquid"|"fog"|"data" # What of it has changed.
---@field name? string # The layer, or the data.

---Learns what changes in a map.
---@class Watcher
local Watcher = {}

---The cells that changed since the last call, and then whether everything must be read again.
---@return Change[]
---@return boolean
function Watcher:Changes() end

---Changes in a save that have no place in the map since an update.
---@class SetAside
---@field kind "layer"|"tile"|"level"|"object"|"outside"|"data" # What is gone.
---@field name? string # The layer, the tileset, the level or the data.
---@field index? integer # A tile's index in its tileset, from 0.
---@field count integer # The number of cells.
---@field x integer # The left of the rectangle round them, where they were when they were saved.
---@field y integer # Its top.
---@field width integer # In cells.
---@field height integer # In cells.

---One collision shape, in pixels from the top left of a tile's picture.
---@class TileShape
---@field type? "rectangle"|"ellipse"|"capsule"|"polygon" # By default a polygon if it has `points`, and else a rectangle.
---@field x? number # Its left side, or the origin of its points.
---@field y? number # Its top, or the origin of its points.
---@field width? number # Of any shape but a polygon.
---@field height? number # Of any shape but a polygon.
---@field rotation? number # In degrees, clockwise round (`x`, `y`).
---@field points? number[] # A polygon's corners as `x, y, x, y, ...`.

---What a tile is like to touch.
---@class Material
---@field one_way? boolean # Whether it holds only what comes from above.
---@field trigger? boolean # Whether it stops nothing and is only reported. Not together with `one_way`.
---@field friction? number # Its grip. Without it the map's own counts.
---@field bounciness? number # The share of speed that it gives back. Without it the map's own counts.

---A cell that a query found, with its material.
---@class CellOverlap: Material
---@field cell Vector2 # Its column and row.

---A cell that a moved box touched.
---@class CellContact: CellOverlap
---@field normal Vector2 # The direction out of the surface.
---@field platform? integer # Which of the platforms of `MoveBox` it is, unless it is the map itself.

---The cell that a ray met.
---@class CellHit: CellContact
---@field point Vector2 # Where, in world units.
---@field distance number # How far along the ray.

---How `MoveBox` moves.
---@class MoveOptions
---@field step_height? number # The highest step that the box walks up or down, in world units.
---@field max_slope? number # The steepest ground, in degrees.
---@field drop_through? boolean # Whether it passes one-way tiles from above.
---@field top_down? boolean # Whether the map is seen from above, so that nothing is ground.
---@field frontier_is_wall? boolean # Whether chunks that are not loaded are solid, as they are by default.
---@field platforms? (Tilemap|Block)[] # Other maps and blocks that it can run into, land on and ride.
---@field rides? boolean # Whether what has moved first carries and pushes it. Pass false for every move of a tick but the first.

---An upright box among the platforms of `MoveBox`.
---@class Block
---@field x number # Its centre, where it is now.
---@field y number # Its centre, where it is now.
---@field width number # In world units.
---@field height number # In world units.
---@field dx? number # How far it has come in this tick.
---@field dy? number # How far it has come in this tick.
---@field one_way? boolean # Whether it holds only from above.

---A trigger tile of one of the platforms of `MoveBox`.
---@class PlatformTrigger
---@field platform integer # The map's place in the list.
---@field cell Vector2 # Its cell.

---Where `MoveBox` left a box, and what it touched.
---@class MoveResult
---@field x number # Its new centre.
---@field y number # Its new centre.
---@field ground? CellContact # What it stands on.
---@field wall? CellContact # What stopped it at a side.
---@field ceiling? CellContact # What stopped it above.
---@field triggers Vector2[] # The trigger cells on its way.
---@field platform_triggers? PlatformTrigger[] # Those of the platforms, if there were any.
---@field stuck boolean # Whether it began in solid and could not be pushed out.

---The ground under a building, along the two axes of the diamonds.
---@class Footprint
---@field x integer # Its first cell on the first axis.
---@field y integer # Its first cell on the second axis.
---@field w integer # Its cells along the first axis.
---@field h integer # Its cells along the second axis.

---A building or a walker to sort. It may stand between cells.
---@class StandingFootprint
---@field id number|string # What stands for it in the result.
---@field x number # Its start on the first axis.
---@field y number # Its start on the second axis.
---@field w number # Its length along the first axis.
---@field h number # Its length along the second axis.

---What may be in the way of a footprint.
---@class FitOptions
---@field blocker? string # A tile property that forbids building, on any layer.
---@field others? Footprint[] # The footprints that are taken.

---How `ComputeLight` lights.
---@class LightOptions
---@field image string # The image to write. Its name starts with `dynamic:`.
---@field sky? number # The brightness of daylight, 1 by default.
---@field open_ground? string[] # Terrains on `ground` that let daylight through.
---@field sources? number[] # Lamps as `x, y, r, g, b, ...`, in cells, where 1 is a full channel.
---@field air_decay? number # The share of light that leaves an open cell.
---@field solid_decay? number # The share of light that leaves a solid cell.
---@field ambient? number # The brightness of the darkest cell.
---@field smooth? boolean # Whether the image blends between cells, as it does by default.
---@field margin? integer|"auto" # Cells computed round the rectangle, so that lamps outside it shine in. `"auto"` by default.
---@field rounds? integer|"converge" # Sweeps over the cells. More take light round more corners.

---How `ComputeMap` colours.
---@class MapPictureOptions
---@field image string # The image to write. Its name starts with `dynamic:`.
---@field colors? table<string, Color> # `{r, g, b}` by terrain. One without a colour counts as empty.
---@field sky? Color # Empty cells above row `cave_y`.
---@field cave? Color # Empty cells from row `cave_y` down.
---@field cave_y? integer # The first row that is underground.
---@field fog? Color # Cells that were never revealed. Without it, all show.
---@field step? integer # The cells along one pixel.

---How `ComputeLiquid` colours.
---@class LiquidPictureOptions
---@field image string # The image to write. Its name starts with `dynamic:`.
---@field colors? table<LiquidKind, Color> # `{r, g, b, a}` by kind. One without a colour is not drawn.
---@field resolution? integer # The pixels along one cell.

---How `StepLiquid` steps.
---@class LiquidStepOptions
---@field solid? string # The one layer that holds liquid back. By default every colliding layer does.
---@field harden? string # The terrain that lava becomes beside water.
---@field budget? integer # The most cells to serve in this step.
---@field level? boolean # Whether pools come to rest flat, as they do by default.

---What a step of liquid did.
---@class LiquidStepResult
---@field active integer # The cells of liquid that may still move, and those of terrain that have just fallen.
---@field hardened integer[] # The cells where lava hardened, as `x, y, x, y, ...`.
---@field lost integer # The amount that was buried with nowhere to go.
---@field evaporated integer # The amount that has dried up.
---@field reactions Reacted[] # Every reaction that has happened, in order.
---@field kinds table<LiquidKind, LiquidBalance> # For each kind whose total has changed, why.

---One reaction that has happened.
---@class Reacted
---@field a string # The name of its first side.
---@field b string # The name of its second side.
---@field x integer # The column of `a`.
---@field y integer # The row of `a`.
---@field b_x integer # The column of `b`.
---@field b_y integer # The row of `b`.
---@field made? string # The name of what has appeared.

---Why the total of one kind has changed in a step.
---@class LiquidBalance
---@field lost integer # The amount that was buried.
---@field evaporated integer # The amount that has dried up.
---@field used integer # The amount that reactions have used up.
---@field made integer # The amount that reactions have made.

---How a tile or a liquid affects light.
---@class Optics
---@field glow? number|number[]|false # The `{r, g, b}` with which it shines. Over 1 shines further.
---@field decay? number|number[]|false # The share of each colour that leaves its cell, from 0 to 1.

---How a kind of liquid behaves. What is left out stays as it is.
---@class LiquidOptions: Optics
---@field density? number # A denser kind sinks through a lighter one. Water has 1.
---@field interval? integer # It moves once in so many steps.
---@field pressure? boolean # Whether it finds one level through U-tubes and under walls.
---@field evaporation? integer # A film of this amount or less dries up.

---What happens where two sides touch.
---@class ReactionOptions
---@field terrain? string # The terrain that appears.
---@field liquid? LiquidKind # The liquid that appears.
---@field amount? integer # How much of that liquid. By default as much as its cell has just lost.
---@field a_loses? integer # The amount that `a` loses in a step, by default all.
---@field b_loses? integer # The amount that `b` loses in a step, by default none.

---How a terrain falls.
---@class FallingOptions
---@field slide? boolean # Whether it also slides into piles, as it does by default.

---The liquid in a box.
---@class Submerged
---@field share number # The share of the box that is under the surface, from 0 to 1.
---@field kind LiquidKind|"" # The kind at its lowest point.
---@field density number # The mean density of that liquid.
---@field flow_x number # Where it flows, from -1 for left to 1 for right.
---@field flow_y number # How much of it falls, from 0 to 1.

---A block of the map's present cells, to build an endless world from.
---@class Prefab
---@field x integer # Its first column.
---@field y integer # Its first row.
---@field width integer # In cells, and the same for every block.
---@field height integer # In cells, and the same for every block.
---@field weight? integer # How often it is chosen, against the others.

---How `MakeEndless` fills and streams a world.
---@class EndlessOptions
---@field generator? fun(chunk: Chunk) # Fills one chunk, from nothing but what the chunk tells it.
---@field prefabs? Prefab[] # Blocks to lay side by side, in place of a generator. With neither, the map repeats.
---@field seed? integer # Chooses the world. A saved one keeps its own.
---@field follow_camera? boolean # Whether the camera is a viewer, as it is by default.
---@field load_margin? integer # Chunks within this many cells of a view are loaded.
---@field keep_margin? integer # Chunks beyond this many cells from every view are evicted.
---@field budget? integer # The most chunks to load in one tick.
---@field fit_terrain? boolean # Whether generated terrain has its tiles chosen, as it has by default.

---The square that a generator fills. It takes the map's coordinates, and ignores writes outside itself.
---@class Chunk
---@field x integer # Its first column.
---@field y integer # Its first row.
---@field size integer # The cells along its side.
---@field seed integer # The world's seed.
local Chunk = {}

---Writes a tile.
---@param layer string
---@param x integer
---@param y integer
---@param id integer
---@param flips? Flips
---@overload fun(self: Chunk, layer: string, cell: Vector2, id: integer, flips?: Flips)
function Chunk:SetCell(layer, x, y, id, flips) end

---Paints a terrain, or none for `""`.
---@param layer string
---@param x integer
---@param y integer
---@param name string
---@overload fun(self: Chunk, layer: string, cell: Vector2, name: string)
function Chunk:SetTerrain(layer, x, y, name) end

---Writes a cell's IntGrid value.
---@param layer string
---@param x integer
---@param y integer
---@param value integer
---@overload fun(self: Chunk, layer: string, cell: Vector2, value: integer)
function Chunk:SetValue(layer, x, y, value) end

---Writes a cell's liquid. Only `""` may go without an amount.
---@param x integer
---@param y integer
---@param kind LiquidKind|""
---@param amount? integer
---@overload fun(self: Chunk, cell: Vector2, kind: LiquidKind|"", amount?: integer)
function Chunk:SetLiquid(x, y, kind, amount) end

---A cell's data, or nil for a cell of another chunk.
---@param name string
---@param x integer
---@param y integer
---@return number|boolean|nil
---@overload fun(self: Chunk, name: string, cell: Vector2): number|boolean|nil
function Chunk:GetData(name, x, y) end

---Writes a cell's data.
---@param name string
---@param x integer
---@param y integer
---@param value number|boolean
---@overload fun(self: Chunk, name: string, cell: Vector2, value: number|boolean)
function Chunk:SetData(name, x, y, value) end

---The data of a rectangle, row by row. Cells of other chunks have the default.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return (number|boolean)[]
---@overload fun(self: Chunk, name: string, cell: Vector2, size: Vector2): (number|boolean)[]
function Chunk:GetDataCells(name, x, y, width, height) end

---Writes the data of a rectangle, row by row.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param values (number|boolean)[]
---@overload fun(self: Chunk, name: string, cell: Vector2, size: Vector2, values: (number|boolean)[])
function Chunk:SetDataCells(name, x, y, width, height, values) end

---Gives every cell of a rectangle the same data.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param value number|boolean
---@overload fun(self: Chunk, name: string, cell: Vector2, size: Vector2, value: number|boolean)
function Chunk:FillData(name, x, y, width, height, value) end

---A number from 0 up to 1 that the seed, the cell and the salt decide.
---@param x integer
---@param y integer
---@param salt? integer
---@return number
---@overload fun(self: Chunk, cell: Vector2, salt?: integer): number
function Chunk:Random(x, y, salt) end

---Like `Random`, but smooth, with hills about `size` cells apart.
---@param x integer
---@param y integer
---@param size integer
---@param salt? integer
---@return number
---@overload fun(self: Chunk, cell: Vector2, size: integer, salt?: integer): number
function Chunk:Noise(x, y, size, salt) end

---A map's state at one moment, for `Restore` and `GetDelta`.
---@class Snapshot
local Snapshot = {}

-- The map

---A map. Edits of cells are queued until the tick commits them, and reads see committed cells. Only `enabled` may be
---written.
---@class Tilemap: Component
---@field map_resource string # Its file under `maps/`.
---@field width integer # In cells.
---@field height integer # In cells.
---@field infinite boolean # Whether it has no bounds.
---@field orientation "orthogonal"|"isometric"|"oblique"|"staggered"|"hexagonal" # Its grid.
---@field cell_size number # The width of a cell in world units.
---@field tile_width integer # The width of a cell in map pixels.
---@field tile_height integer # The height of a cell in map pixels.
---@field background? Color # The colour behind an imported map.
---@field revision integer # The number of commits that changed a cell.
local Tilemap = {}

---Does nothing, since a map is ready when it is made.
function Tilemap:OnStart() end

---Drops queued edits and switches the map off for good. An error in a physics callback.
function Tilemap:OnDestroy() end

---The same as `revision`.
---@return integer
function Tilemap:GetRevision() end

-- Coordinates

---Whether the map has a cell.
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: Tilemap, cell: Vector2): boolean
function Tilemap:InBounds(x, y) end

---The cell under a world position, inside the map or not.
---@param x number
---@param y number
---@return Vector2
---@overload fun(self: Tilemap, position: Vector2): Vector2
function Tilemap:WorldToCell(x, y) end

---The world position of the middle of a cell.
---@param x integer
---@param y integer
---@return Vector2
---@overload fun(self: Tilemap, cell: Vector2): Vector2
function Tilemap:GetCellCenter(x, y) end

---The cells that share an edge with a cell, clockwise.
---@param x integer
---@param y integer
---@return Vector2[]
---@overload fun(self: Tilemap, cell: Vector2): Vector2[]
function Tilemap:GetNeighbors(x, y) end

---A cell's place along the two axes of the diamonds.
---@param x integer
---@param y integer
---@return Vector2
---@overload fun(self: Tilemap, cell: Vector2): Vector2
function Tilemap:CellToAxes(x, y) end

---The cell at a place along the two axes of the diamonds.
---@param x integer
---@param y integer
---@return Vector2
---@overload fun(self: Tilemap, cell: Vector2): Vector2
function Tilemap:AxesToCell(x, y) end

-- Layers and cells

---The layers that have cells.
---@return string[]
function Tilemap:GetLayerNames() end

---Whether a layer is drawn.
---@param layer string
---@return boolean
function Tilemap:IsLayerVisible(layer) end

---Shows or hides a layer. A hidden one still collides.
---@param layer string
---@param visible boolean
function Tilemap:SetLayerVisible(layer, visible) end

---Chooses what collides on a layer: all, nothing, the tiles with a property, or some IntGrid values.
---@param layer string
---@param rule boolean|string|integer[]
function Tilemap:SetLayerSolid(layer, rule) end

---Has some layers, and the sprites with the order that it returns, drawn from the top of the screen down.
---@param ... string
---@return integer order
function Tilemap:SortLayersByY(...) end

---Whether any colliding layer fills a cell.
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: Tilemap, cell: Vector2): boolean
function Tilemap:IsSolid(x, y) end

---A cell's tile: 0 if it is empty, and nil if it is outside the map or not loaded.
---@param layer string
---@param x integer
---@param y integer
---@return integer?
---@overload fun(self: Tilemap, layer: string, cell: Vector2): integer?
function Tilemap:GetCell(layer, x, y) end

---Queues a tile, or 0 to erase. False outside the map, or if nothing would change.
---@param layer string
---@param x integer
---@param y integer
---@param id integer
---@param flips? Flips
---@return boolean
---@overload fun(self: Tilemap, layer: string, cell: Vector2, id: integer, flips?: Flips): boolean
function Tilemap:SetCell(layer, x, y, id, flips) end

---The tiles of a rectangle inside the map, row by row.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return integer[]
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2): integer[]
function Tilemap:GetCells(layer, x, y, width, height) end

---How a cell's tile is flipped, or nil outside the map.
---@param layer string
---@param x integer
---@param y integer
---@return Flips?
---@overload fun(self: Tilemap, layer: string, cell: Vector2): Flips?
function Tilemap:GetCellFlips(layer, x, y) end

---A cell's IntGrid value, or nil outside the map.
---@param layer string
---@param x integer
---@param y integer
---@return integer?
---@overload fun(self: Tilemap, layer: string, cell: Vector2): integer?
function Tilemap:GetValue(layer, x, y) end

---Queues an IntGrid value. False outside the map, or if nothing would change.
---@param layer string
---@param x integer
---@param y integer
---@param value integer
---@return boolean
---@overload fun(self: Tilemap, layer: string, cell: Vector2, value: integer): boolean
function Tilemap:SetValue(layer, x, y, value) end

---The IntGrid values of a rectangle inside the map, row by row.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return integer[]
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2): integer[]
function Tilemap:GetValues(layer, x, y, width, height) end

---Queues a rectangle of IntGrid values, row by row.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param values integer[]
---@param options? SetTerrainsOptions
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2, values: integer[], options?: SetTerrainsOptions): integer
function Tilemap:SetValues(layer, x, y, width, height, values, options) end

---Queues one IntGrid value for a rectangle.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param value integer
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2, value: integer): integer
function Tilemap:FillValues(layer, x, y, width, height, value) end

---The colour that multiplies a cell's tiles, or nil outside the map.
---@param layer string
---@param x integer
---@param y integer
---@return Color?
---@overload fun(self: Tilemap, layer: string, cell: Vector2): Color?
function Tilemap:GetCellTint(layer, x, y) end

---Queues a tint for a cell, or takes it off. False outside the map, or if nothing would change.
---@param layer string
---@param x integer
---@param y integer
---@param color? Color
---@return boolean
---@overload fun(self: Tilemap, layer: string, cell: Vector2, color?: Color): boolean
function Tilemap:SetCellTint(layer, x, y, color) end

-- Terrain and bulk edits

---The terrains that the map can paint.
---@return string[]
function Tilemap:GetTerrainNames() end

---Adds a terrain, from tiles that belong to no other.
---@param name string
---@param options TerrainOptions
function Tilemap:DefineTerrain(name, options) end

---A cell's terrain: `""` for none, and nil outside the map.
---@param layer string
---@param x integer
---@param y integer
---@return string?
---@overload fun(self: Tilemap, layer: string, cell: Vector2): string?
function Tilemap:GetTerrain(layer, x, y) end

---Queues a terrain, or `""` to erase, and fits the neighbours to it. True if the cell itself changes.
---@param layer string
---@param x integer
---@param y integer
---@param name string
---@return boolean
---@overload fun(self: Tilemap, layer: string, cell: Vector2, name: string): boolean
function Tilemap:SetTerrain(layer, x, y, name) end

---Queues a rectangle of tiles, row by row.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param ids integer[]
---@param options? WriteOptions
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2, ids: integer[], options?: WriteOptions): integer
function Tilemap:SetCells(layer, x, y, width, height, ids, options) end

---Queues a rectangle of terrains, row by row.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param names string[]
---@param options? SetTerrainsOptions
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2, names: string[], options?: SetTerrainsOptions): integer
function Tilemap:SetTerrains(layer, x, y, width, height, names, options) end

---Queues one brush over a rectangle.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param brush Brush
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2, brush: Brush): integer
function Tilemap:FillRect(layer, x, y, width, height, brush) end

---Queues one brush over the cells within a radius.
---@param layer string
---@param x integer
---@param y integer
---@param radius integer
---@param brush Brush
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, radius: integer, brush: Brush): integer
function Tilemap:FillCircle(layer, x, y, radius, brush) end

---Queues one brush along a line of cells that share edges.
---@param layer string
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param brush Brush
---@return integer changed
---@overload fun(self: Tilemap, layer: string, from: Vector2, to: Vector2, brush: Brush): integer
function Tilemap:FillLine(layer, x1, y1, x2, y2, brush) end

---Queues one brush over the joined cells that are like the first. More than `limit` is an error.
---@param layer string
---@param x integer
---@param y integer
---@param brush Brush
---@param limit? integer
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, brush: Brush, limit?: integer): integer
function Tilemap:FloodFill(layer, x, y, brush, limit) end

---A rectangle's tiles, flips and values.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return Clip
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2): Clip
function Tilemap:Copy(layer, x, y, width, height) end

---Queues a clip with its top left at a cell.
---@param layer string
---@param x integer
---@param y integer
---@param clip Clip
---@param options? WriteOptions
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, clip: Clip, options?: WriteOptions): integer
function Tilemap:Paste(layer, x, y, clip, options) end

---Chooses the terrain tiles of a rectangle again.
---@param layer string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return integer changed
---@overload fun(self: Tilemap, layer: string, cell: Vector2, size: Vector2): integer
function Tilemap:Reframe(layer, x, y, width, height) end

-- What the author noted

---The map's custom properties.
---@return Properties properties
---@return string class
function Tilemap:GetProperties() end

---The custom properties of any layer or group.
---@param layer string
---@return Properties properties
---@return string class
function Tilemap:GetLayerProperties(layer) end

---A tile's custom properties, over those of its tileset.
---@param id integer
---@return Properties properties
---@return string class
function Tilemap:GetTileProperties(id) end

---The custom properties of a cell's tile, or nil outside the map.
---@param layer string
---@param x integer
---@param y integer
---@return Properties? properties
---@return string? class
---@overload fun(self: Tilemap, layer: string, cell: Vector2): Properties?, string?
function Tilemap:GetCellProperties(layer, x, y) end

---One property, from the topmost tile in a cell that has it, or nil.
---@param x integer
---@param y integer
---@param name string
---@return any
---@overload fun(self: Tilemap, cell: Vector2, name: string): any
function Tilemap:FindCellProperty(x, y, name) end

---The layers of objects or entities.
---@return string[]
function Tilemap:GetObjectLayerNames() end

---The objects of one layer, or of all.
---@param layer? string
---@return MapObject[]
function Tilemap:GetObjects(layer) end

---The object with an id, or nil.
---@param id integer
---@return MapObject?
function Tilemap:GetObject(id) end

---Shows or hides an object. False if it has been removed.
---@param id integer
---@param visible boolean
---@return boolean
function Tilemap:SetObjectVisible(id, visible) end

---Moves an object to a position in world units. False if it has been removed.
---@param id integer
---@param x number
---@param y number
---@return boolean
---@overload fun(self: Tilemap, id: integer, position: Vector2): boolean
function Tilemap:MoveObject(id, x, y) end

---Removes an object. False if it has been removed before.
---@param id integer
---@return boolean
function Tilemap:RemoveObject(id) end

---The levels of an LDtk project, or the maps of a Tiled world.
---@return Level[]
function Tilemap:GetLevels() end

-- Collision. A box is its centre and its size, in world units.

---Replaces a tile's collision shapes. With none it fills its cell.
---@param id integer
---@param shapes TileShape[]
function Tilemap:SetTileShapes(id, shapes) end

---What a tile is like to touch.
---@param id integer
---@return Material
function Tilemap:GetTileMaterial(id) end

---Replaces all of a tile's material.
---@param id integer
---@param options? Material
function Tilemap:SetTileMaterial(id, options) end

---Replaces the collision shapes of an IntGrid value. With none it fills its cell.
---@param layer string
---@param value integer
---@param shapes TileShape[]
function Tilemap:SetValueShapes(layer, value, shapes) end

---What an IntGrid value is like to touch.
---@param layer string
---@param value integer
---@return Material
function Tilemap:GetValueMaterial(layer, value) end

---Replaces all of an IntGrid value's material.
---@param layer string
---@param value integer
---@param options? Material
function Tilemap:SetValueMaterial(layer, value, options) end

---Moves a box, given by its centre and size, as far as the map lets it.
---@param x number
---@param y number
---@param width number
---@param height number
---@param dx number
---@param dy number
---@param options? MoveOptions
---@return MoveResult
---@overload fun(self: Tilemap, position: Vector2, size: Vector2, motion: Vector2, options?: MoveOptions): MoveResult
function Tilemap:MoveBox(x, y, width, height, dx, dy, options) end

---The colliding cells that reach into a box, given by its centre and size.
---@param x number
---@param y number
---@param width number
---@param height number
---@return CellOverlap[]
---@overload fun(self: Tilemap, position: Vector2, size: Vector2): CellOverlap[]
function Tilemap:OverlapBox(x, y, width, height) end

---The colliding cells that cover a world position.
---@param x number
---@param y number
---@return CellOverlap[]
---@overload fun(self: Tilemap, position: Vector2): CellOverlap[]
function Tilemap:OverlapPoint(x, y) end

---Whether a tile in a cell would put solid into a box, given by its centre and size.
---@param layer string
---@param cell_x integer
---@param cell_y integer
---@param id integer
---@param x number
---@param y number
---@param width number
---@param height number
---@param flips? Flips
---@return boolean
---@overload fun(self: Tilemap, layer: string, cell: Vector2, id: integer, position: Vector2, size: Vector2, flips?: Flips): boolean
function Tilemap:WouldBury(layer, cell_x, cell_y, id, x, y, width, height, flips) end

---The first surface of this map on a ray from a world position, or nil.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param distance number
---@return CellHit?
---@overload fun(self: Tilemap, position: Vector2, direction: Vector2, distance: number): CellHit?
function Tilemap:Raycast(x, y, dx, dy, distance) end

---The number of outlines round solid cells, each chunk taken alone.
---@return integer
function Tilemap:GetFixtureCount() end

-- Buildings

---The cells under a footprint.
---@param footprint Footprint
---@return Vector2[]
function Tilemap:GetFootprintCells(footprint) end

---Whether a building may stand somewhere, and if not, why.
---@param footprint Footprint
---@param options? FitOptions
---@return boolean fits
---@return "outside"|"blocked"|"overlaps"|nil reason
function Tilemap:FootprintFits(footprint, options) end

---The ids of footprints in the order to draw them, from back to front.
---@param footprints StandingFootprint[]
---@return any[]
function Tilemap:SortFootprints(footprints) end

-- Light, map pictures and fog

---Writes the light of a rectangle of cells to an image, which darkens what it is drawn over.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param options LightOptions
---@overload fun(self: Tilemap, cell: Vector2, size: Vector2, options: LightOptions)
function Tilemap:ComputeLight(x, y, width, height, options) end

---Says how a tile, or every tile of a terrain, glows and dims light.
---@param id integer|string
---@param options? Optics
function Tilemap:SetTileLight(id, options) end

---Writes a minimap of a rectangle of cells to an image.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param options MapPictureOptions
---@overload fun(self: Tilemap, cell: Vector2, size: Vector2, options: MapPictureOptions)
function Tilemap:ComputeMap(x, y, width, height, options) end

---Lifts the fog from the cells within a radius, at once.
---@param x integer
---@param y integer
---@param radius integer
---@param options? RevealOptions
---@overload fun(self: Tilemap, cell: Vector2, radius: integer, options?: RevealOptions)
function Tilemap:RevealMap(x, y, radius, options) end

---What a cell sees within a radius.
---@param x integer
---@param y integer
---@param radius integer
---@return Sight
---@overload fun(self: Tilemap, cell: Vector2, radius: integer): Sight
function Tilemap:ComputeSight(x, y, radius) end

---Whether two cells see each other.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return boolean
---@overload fun(self: Tilemap, from: Vector2, to: Vector2): boolean
function Tilemap:CanSee(x1, y1, x2, y2) end

---A navigator for one kind of walker. Make it once, and keep it.
---@param options? NavigatorOptions
---@return Navigator
function Tilemap:Navigator(options) end

---Whether the fog was lifted from a cell.
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: Tilemap, cell: Vector2): boolean
function Tilemap:IsRevealed(x, y) end

---The fog of a bounded map as text.
---@return string
function Tilemap:SaveRevealed() end

---Replaces the fog with that from `SaveRevealed`.
---@param text string
function Tilemap:LoadRevealed(text) end

-- Liquid, which changes at once

---The kind in a cell, or `""` if it is dry.
---@param x integer
---@param y integer
---@return LiquidKind|""
---@overload fun(self: Tilemap, cell: Vector2): LiquidKind|""
function Tilemap:GetLiquid(x, y) end

---How much liquid a cell holds.
---@param x integer
---@param y integer
---@return integer
---@overload fun(self: Tilemap, cell: Vector2): integer
function Tilemap:GetLiquidAmount(x, y) end

---A rectangle's codes, `kind * 256 + amount`, row by row. Water is 1, lava 2 and honey 3.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return integer[]
---@overload fun(self: Tilemap, cell: Vector2, size: Vector2): integer[]
function Tilemap:GetLiquids(x, y, width, height) end

---Replaces a cell's liquid. `""` dries it, and only that may go without an amount.
---@param x integer
---@param y integer
---@param kind LiquidKind|""
---@param amount? integer
---@overload fun(self: Tilemap, cell: Vector2, kind: LiquidKind|"", amount?: integer)
function Tilemap:SetLiquid(x, y, kind, amount) end

---Adds a kind of liquid or changes one, and returns its number in the codes of `GetLiquids`.
---@param name string
---@param options? LiquidOptions
---@return integer
function Tilemap:DefineLiquid(name, options) end

---Says what happens where a liquid touches another, or a terrain. False removes the reaction.
---@param a string
---@param b string
---@param options? ReactionOptions|false
function Tilemap:DefineReaction(a, b, options) end

---Makes a terrain fall at each `StepLiquid`. False makes it stay again.
---@param layer string
---@param terrain string
---@param options? FallingOptions|false
function Tilemap:SetFalling(layer, terrain, options) end

---The liquid in a box, by its centre and its size in world units.
---@param x number
---@param y number
---@param width number
---@param height number
---@return Submerged
---@overload fun(self: Tilemap, position: Vector2, size: Vector2): Submerged
function Tilemap:GetSubmerged(x, y, width, height) end

---Lets all liquid flow, and all falling terrain fall, for one step.
---@param options? LiquidStepOptions
---@return LiquidStepResult
function Tilemap:StepLiquid(options) end

---Turns terrains into full cells of liquid, as in `{ pond = "water" }`, and counts them.
---@param layer string
---@param terrains table<string, string>
---@return integer
function Tilemap:LiquidFromTerrain(layer, terrains) end

---Writes the liquid of a rectangle of cells to an image.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param options LiquidPictureOptions
---@overload fun(self: Tilemap, cell: Vector2, size: Vector2, options: LiquidPictureOptions)
function Tilemap:ComputeLiquid(x, y, width, height, options) end

---The liquid of a bounded map as text.
---@return string
function Tilemap:SaveLiquid() end

---Replaces the liquid with that from `SaveLiquid`.
---@param text string
function Tilemap:LoadLiquid(text) end

-- Endless worlds

---Trades the map's cells for chunks that are made as viewers come near, and resumes its save.
---@param options? EndlessOptions
function Tilemap:MakeEndless(options) end

---The world's seed, or nil if the map is not endless.
---@return integer?
function Tilemap:GetSeed() end

---Adds or moves a named rectangle of cells that is kept loaded.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@overload fun(self: Tilemap, name: string, cell: Vector2, size: Vector2)
function Tilemap:SetViewer(name, x, y, width, height) end

---Forgets a viewer. False if there was none of that name.
---@param name string
---@return boolean
function Tilemap:RemoveViewer(name) end

---Whether a cell, or all of a rectangle, is there.
---@param x integer
---@param y integer
---@param width? integer
---@param height? integer
---@return boolean
---@overload fun(self: Tilemap, cell: Vector2, size?: Vector2): boolean
function Tilemap:IsLoaded(x, y, width, height) end

---Loads a cell or a rectangle now.
---@param x integer
---@param y integer
---@param width? integer
---@param height? integer
---@overload fun(self: Tilemap, cell: Vector2, size?: Vector2)
function Tilemap:WaitFor(x, y, width, height) end

-- A game's own data, and changes

---Gives every cell a number or a boolean of the game's own, which is saved with the map.
---@param name string
---@param options DataOptions
function Tilemap:DefineData(name, options) end

---A cell's data, or nil outside the map.
---@param name string
---@param x integer
---@param y integer
---@return number|boolean|nil
---@overload fun(self: Tilemap, name: string, cell: Vector2): number|boolean|nil
function Tilemap:GetData(name, x, y) end

---Writes a cell's data at once. False outside the map, or if nothing changed.
---@param name string
---@param x integer
---@param y integer
---@param value number|boolean
---@return boolean
---@overload fun(self: Tilemap, name: string, cell: Vector2, value: number|boolean): boolean
function Tilemap:SetData(name, x, y, value) end

---The data of a rectangle, row by row. Cells outside the map have the default.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return (number|boolean)[]
---@overload fun(self: Tilemap, name: string, cell: Vector2, size: Vector2): (number|boolean)[]
function Tilemap:GetDataCells(name, x, y, width, height) end

---Writes the data of a rectangle, row by row, and returns how many cells changed.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param values (number|boolean)[]
---@return integer
---@overload fun(self: Tilemap, name: string, cell: Vector2, size: Vector2, values: (number|boolean)[]): integer
function Tilemap:SetDataCells(name, x, y, width, height, values) end

---Gives every cell of a rectangle the same data, and returns how many changed.
---@param name string
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param value number|boolean
---@return integer
---@overload fun(self: Tilemap, name: string, cell: Vector2, size: Vector2, value: number|boolean): integer
function Tilemap:FillData(name, x, y, width, height, value) end

---Starts to watch the map for changes.
---@return Watcher
function Tilemap:Watch() end

-- Saves, snapshots and deltas

---Stores the cells with their liquid, fog and data, and plain data of the game's own.
---@param data? boolean|number|string|table
function Tilemap:Save(data) end

---Goes back to the last save. False if there is none.
---@return boolean
function Tilemap:Load() end

---A copy of the data in the last save, or nil.
---@return any
function Tilemap:GetSavedData() end

---What the last save holds that has no place in the map. It reads the whole save.
---@return SetAside[]
function Tilemap:GetSetAside() end

---Remembers the cells, queued edits, liquid, fog and data as they are.
---@return Snapshot
function Tilemap:Snapshot() end

---Returns to a snapshot at once.
---@param snapshot Snapshot
function Tilemap:Restore(snapshot) end

---Bytes that lead from one state to another: by default from any state to the present.
---@param from? Snapshot
---@param to? Snapshot
---@return string
function Tilemap:GetDelta(from, to) end

---Applies the bytes from `GetDelta` at once.
---@param delta string
function Tilemap:ApplyDelta(delta) end

---A fingerprint of the cells, liquid, fog and data, in hexadecimal.
---@return string
function Tilemap:GetHash() end

-- Only under `tilewright exec`

---The map that `tilewright exec` opened. A project gets its maps from `GetComponent`.
---@type Tilemap
map = nil

---Commits queued edits and steps the physics once. Only under `tilewright exec`.
function tick() end
