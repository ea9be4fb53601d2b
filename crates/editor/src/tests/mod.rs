//! The real widgets, driven as a user drives them.

mod creating;
mod formats;
mod painting;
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

/// A project without scenes. It has an atlas of 8x4 tiles, and an empty map of 20x12 cells whose
/// terrain `dirt` has the tiles 1 to 16.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("game.config", r#"{"initial_scene": "main"}"#);
        ["images", "maps"].iter().for_each(|name| fs::create_dir(folder.path(name)).unwrap());
        let picture = Picture::filled(PixelSize::new(128, 64), Rgba::opaque(200, 0, 0)).unwrap();
        tilewright::save_png(&picture, folder.path("images/tiles.png")).unwrap();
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
