//! The real widgets, driven as a user drives them.

mod brushes;
mod creating;
mod following;
mod formats;
mod layers;
mod painting;
mod resizing;
#[cfg(unix)]
mod running;
mod saving;
mod scenes;

use crate::{Editor, theme};
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::fs;
use std::path::{Path, PathBuf};
use tilewright::format::{self, Document};
use tilewright::prelude::*;

const MAP: &str = "maps/level.tilemap.json";
const TMX: &str = "maps/a.tmx";
const SCENE_FILE: &str = "scenes/main.scene";
const ORTHOGONAL: &str = r#"orientation="orthogonal""#;
const HEXAGONAL: &str =
    r#"orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8""#;
const GRIDS: [&str; 4] = [
    ORTHOGONAL,
    r#"orientation="isometric""#,
    r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
    HEXAGONAL,
];
const RED: Rgba = Rgba::opaque(200, 0, 0);

/// A Tiled map of 8x8 empty cells, with one object.
fn tmx(grid: &str) -> String {
    let cells = vec!["0"; 64].join(",");
    format!(
        r#"<map version="1.8" {grid} width="8" height="8" tilewidth="16" tileheight="16" custom="kept">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="../images/tiles.png"/></tileset>
 <layer id="1" name="Floor" width="8" height="8" offsetx="40"><data encoding="csv">{cells}</data></layer>
 <objectgroup id="2" name="Things"><object id="1" name="well" x="3" y="4"/></objectgroup>
</map>"#
    )
}

/// A project without scenes. It has an atlas of 8x4 tiles, and an empty map of 20x12 cells whose
/// terrain `dirt` has the tiles 1 to 16.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("game.config", r#"{"initial_scene": "main"}"#);
        ["images", "maps"].iter().for_each(|name| fs::create_dir(folder.path(name)).unwrap());
        folder.draw_atlas(8, RED);
        let map = Map::builder(Extent::Bounded(CellRect::sized(20, 12)))
            .tileset(Atlas::new("tiles.png", 8, 4, PixelSize::new(16, 16)).unwrap())
            .layer(Layer::new("ground").with_role(Role::Backdrop).with_sorting_order(-1))
            .layer(Layer::new("solid").with_role(Role::Colliding));
        let mut document = Document::new(map.build().unwrap(), Default::default());
        let frames = std::array::from_fn(|mask| vec![Tile::from(mask as u16 + 1)]);
        document.terrains = Terrains::new([Terrain::new("dirt", frames)]).unwrap();
        format::save(folder.path(MAP), &document, &Default::default()).unwrap();
        folder
    }

    /// Replaces the atlas with one of a single colour and four rows.
    fn draw_atlas(&self, columns: u32, color: Rgba) {
        let picture = Picture::filled(PixelSize::new(columns * 16, 64), color).unwrap();
        tilewright::save_png(&picture, self.path("images/tiles.png")).unwrap();
    }

    /// Writes a scene whose first actor shows `resource`. `others` is the JSON of further actors,
    /// each after a comma.
    fn write_scene(&self, resource: &str, others: &str) {
        let map = format!(r#"{{"map": {{"type": "Tilemap", "map_resource": "{resource}"}}}}"#);
        self.write(
            SCENE_FILE,
            &format!(
                r#"{{"actors": [{{"uid": 1, "name": "world", "components": {map}}}{others}]}}"#
            ),
        );
    }

    /// Copies in an LDtk project whose IntGrid `Solid` has rules, and returns its name.
    fn add_quarry(&self) -> &'static str {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/quarry");
        for name in ["maps/quarry.ldtk", "images/tiles.png"] {
            fs::copy(fixture.join(name), self.path(name)).unwrap();
        }
        "maps/quarry.ldtk"
    }

    /// Draws a map file.
    fn picture(&self, name: &str) -> Picture {
        let mut textures = Textures::new();
        tilewright::picture(&tilewright::open(self.path(name), &mut textures).unwrap(), &textures)
            .unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn load(&self, name: &str) -> LiveMap {
        tilewright::open(self.path(name), &mut Textures::new()).unwrap()
    }

    fn edit(&self, name: &str) -> User {
        User::at(&self.path(name))
    }
}

fn id_at(map: &Map, layer: &str, (x, y): (i32, i32)) -> u32 {
    map.get(map.layer_id(layer).unwrap(), CellPos::new(x, y)).tile().unwrap().id()
}

fn count(map: &Map, layer: &str) -> u64 {
    map.layer(map.layer_id(layer).unwrap()).tile_count()
}

struct User(Harness<'static, Editor>);

impl User {
    fn at(path: &Path) -> User {
        let frame = |ui: &mut egui::Ui, editor: &mut Editor| {
            editor.handle_window_events(ui.ctx());
            editor.show(ui);
        };
        let builder = Harness::builder().with_size(theme::WINDOW).with_step_dt(0.05);
        let builder =
            builder.with_os(egui::os::OperatingSystem::Nix).with_context_setup(theme::apply);
        let mut user = User(builder.build_ui_state(frame, Editor::open(path)));
        user.settle();
        user
    }

    fn editor(&self) -> &Editor {
        self.0.state()
    }

    /// The map that is edited and saved, as opposed to its preview.
    fn map(&self) -> &LiveMap {
        self.editor().workspace.map().unwrap().map()
    }

    fn settle(&mut self) -> &mut User {
        self.0.run_steps(3);
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut User {
        let is_there = self.0.query_all_by_label_contains(text).next().is_some();
        let texts = || self.0.query_all_by_role(egui::Role::Label).filter_map(|it| it.value());
        assert!(is_there, "{text:?} is not in {:?}", texts().collect::<Vec<_>>());
        self
    }

    /// Clicks the widget with this label. If there are several, it takes the last one, which is on
    /// top.
    #[track_caller]
    fn click(&mut self, label: &str) -> &mut User {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle()
    }

    #[track_caller]
    fn enter(&mut self, label: &str, text: &str) -> &mut User {
        self.0.get_all_by_label(label).last().unwrap().focus();
        self.settle().press(Modifiers::COMMAND, Key::A).0.event(Event::Text(text.to_owned()));
        self.settle().press(Modifiers::NONE, Key::Tab);
        self.0.ctx.memory_mut(|memory| memory.stop_text_input());
        self.settle()
    }

    fn press(&mut self, held: Modifiers, key: Key) -> &mut User {
        self.0.key_press_modifiers(held, key);
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut User {
        self.press(Modifiers::NONE, key)
    }

    fn save(&mut self) -> &mut User {
        self.press(Modifiers::COMMAND, Key::S)
    }

    fn undo(&mut self) -> &mut User {
        self.press(Modifiers::COMMAND, Key::Z)
    }

    fn redo(&mut self) -> &mut User {
        self.press(Modifiers::COMMAND, Key::Y)
    }

    fn save_as(&mut self, path: &Path) -> &mut User {
        self.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.enter("Path", path.to_str().unwrap()).click("Save here")
    }

    /// Comes back to the window from another program.
    fn come_back(&mut self) -> &mut User {
        self.0.event(Event::WindowFocused(true));
        self.settle()
    }

    /// Draws the painted map's preview.
    fn picture(&self) -> Picture {
        tilewright::picture(self.editor().painted().unwrap().0, &self.editor().workspace.textures)
            .unwrap()
    }

    fn point_of(&self, (x, y): (i32, i32)) -> Pos2 {
        let (map, origin) = self.editor().painted().unwrap();
        self.editor().canvas.camera.to_screen(origin + map.layout().center(CellPos::new(x, y)))
    }

    fn drag(&mut self, cells: &[(i32, i32)]) -> &mut User {
        self.drag_with(PointerButton::Primary, cells)
    }

    /// Sends the whole drag within one frame, as happens on a slow machine.
    fn drag_with(&mut self, button: PointerButton, cells: &[(i32, i32)]) -> &mut User {
        let points: Vec<_> = cells.iter().map(|&cell| self.point_of(cell)).collect();
        self.drag_points(button, &points)
    }

    fn drag_points(&mut self, button: PointerButton, points: &[Pos2]) -> &mut User {
        let modifiers = Modifiers::NONE;
        let turn = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let events = &mut self.0.input_mut().events;
        events.extend([Event::PointerMoved(points[0]), turn(points[0], true)]);
        events.extend(points.iter().copied().map(Event::PointerMoved));
        events.push(turn(points[points.len() - 1], false));
        self.settle()
    }

    fn hover(&mut self, cell: (i32, i32)) -> &mut User {
        self.0.hover_at(self.point_of(cell));
        self.settle()
    }

    /// The colour of the drawn maps at a cell.
    fn color_at(&self, cell: (i32, i32)) -> Rgba {
        let (canvas, workspace) = (&self.editor().canvas, &self.editor().workspace);
        let (rect, mut list) = (canvas.camera.rect(), canvas.list.clone());
        let size = PixelSize::new(rect.width() as u32, rect.height() as u32);
        let at = self.point_of(cell) - rect.min;
        let frame = list.frame(&workspace.textures, size, theme::CANVAS_BACKGROUND);
        CpuBackend::new().render(&frame).unwrap().get(at.x as u32, at.y as u32).unwrap()
    }
}
