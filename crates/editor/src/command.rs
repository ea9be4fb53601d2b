//! Everything that a menu, a button or a key can ask for.

use crate::tools::Tool;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};
use tilewright_author::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    NewMap,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    Resize,
    Renumber,
    AddLayer,
    RemoveLayer,
    AddTerrain,
    EditTerrain,
    RemoveTerrain,
    AddTilemap,
    ZoomIn,
    ZoomOut,
    Fit,
    Grid,
    Colliders,
    Light,
    Regions,
    Objects,
    Play,
    RunGame,
    Larger,
    Smaller,
    TurnBrush(Turn),
    Use(Tool),
}

use Command::*;

pub(crate) const TURNS: [Command; 4] = [
    TurnBrush(Turn::FlipAcross),
    TurnBrush(Turn::FlipDown),
    TurnBrush(Turn::Counterclockwise),
    TurnBrush(Turn::Clockwise),
];

/// The title of each menu, and its commands in groups.
pub(crate) const MENUS: [(&str, &[&[Command]]); 4] = [
    ("File", &[&[NewMap, Open], &[Save, SaveAs], &[RunGame], &[Quit]]),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Cut, Copy, Paste, Delete],
            &[SelectAll, Deselect],
            &[Larger, Smaller],
            &TURNS,
        ],
    ),
    (
        "Map",
        &[
            &[Resize, Renumber],
            &[AddLayer, RemoveLayer],
            &[AddTerrain, EditTerrain, RemoveTerrain],
            &[AddTilemap],
        ],
    ),
    ("View", &[&[ZoomIn, ZoomOut, Fit], &[Grid, Colliders, Light, Regions, Objects], &[Play]]),
];

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// The first shortcut of a command is the one that is shown.
const SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (NewMap, COMMAND, Key::N),
    (Open, COMMAND, Key::O),
    (Save, COMMAND, Key::S),
    (SaveAs, SHIFTED, Key::S),
    (Quit, COMMAND, Key::Q),
    (Undo, COMMAND, Key::Z),
    (Redo, SHIFTED, Key::Z),
    (Redo, COMMAND, Key::Y),
    (Cut, COMMAND, Key::X),
    (Copy, COMMAND, Key::C),
    (Paste, COMMAND, Key::V),
    (Delete, PLAIN, Key::Delete),
    (Delete, PLAIN, Key::Backspace),
    (SelectAll, COMMAND, Key::A),
    (Deselect, PLAIN, Key::Escape),
    (ZoomIn, PLAIN, Key::Plus),
    (ZoomIn, Modifiers::SHIFT, Key::Plus),
    (ZoomIn, PLAIN, Key::Equals),
    (ZoomOut, PLAIN, Key::Minus),
    (Fit, PLAIN, Key::Num0),
    (Grid, PLAIN, Key::G),
    (Colliders, PLAIN, Key::C),
    (Light, PLAIN, Key::L),
    (Regions, PLAIN, Key::N),
    (Objects, PLAIN, Key::J),
    (Play, PLAIN, Key::P),
    (RunGame, PLAIN, Key::F5),
    (TurnBrush(Turn::FlipAcross), PLAIN, Key::X),
    (TurnBrush(Turn::FlipDown), PLAIN, Key::Y),
    (TurnBrush(Turn::Clockwise), PLAIN, Key::Z),
    (TurnBrush(Turn::Counterclockwise), Modifiers::SHIFT, Key::Z),
    (Larger, PLAIN, Key::CloseBracket),
    (Smaller, PLAIN, Key::OpenBracket),
    (Use(Tool::Brush), PLAIN, Key::B),
    (Use(Tool::Eraser), PLAIN, Key::E),
    (Use(Tool::Rectangle), PLAIN, Key::R),
    (Use(Tool::Fill), PLAIN, Key::F),
    (Use(Tool::Pick), PLAIN, Key::I),
    (Use(Tool::Select), PLAIN, Key::S),
    (Use(Tool::Move), PLAIN, Key::M),
    (Use(Tool::Inspect), PLAIN, Key::V),
    (Use(Tool::Path), PLAIN, Key::T),
    (Use(Tool::Water), PLAIN, Key::W),
    (Use(Tool::Ball), PLAIN, Key::O),
];

impl Command {
    pub(crate) fn label(self) -> &'static str {
        match self {
            NewMap => "New map…",
            Open => "Open…",
            Save => "Save",
            SaveAs => "Save map as…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            Cut => "Cut",
            Copy => "Copy",
            Paste => "Paste",
            Delete => "Delete",
            SelectAll => "Select all",
            Deselect => "Select none",
            Resize => "Resize…",
            Renumber => "Renumber for the atlas…",
            AddLayer => "Add layer…",
            RemoveLayer => "Remove layer",
            AddTerrain => "New terrain…",
            EditTerrain => "Edit terrain…",
            RemoveTerrain => "Remove terrain",
            AddTilemap => "Add Tilemap",
            ZoomIn => "Zoom in",
            ZoomOut => "Zoom out",
            Fit => "Fit to window",
            Grid => "Grid",
            Colliders => "Colliders",
            Light => "Light",
            Regions => "Regions",
            Objects => "Objects",
            Play => "Play",
            RunGame => "Run game",
            TurnBrush(Turn::FlipAcross) => "Flip left and right",
            TurnBrush(Turn::FlipDown) => "Flip top and bottom",
            TurnBrush(Turn::Clockwise) => "Turn right",
            TurnBrush(Turn::Counterclockwise) => "Turn left",
            Larger => "Larger brush",
            Smaller => "Smaller brush",
            Use(Tool::Brush) => "Brush",
            Use(Tool::Eraser) => "Eraser",
            Use(Tool::Rectangle) => "Rectangle",
            Use(Tool::Fill) => "Flood fill",
            Use(Tool::Pick) => "Eyedropper",
            Use(Tool::Select) => "Select",
            Use(Tool::Move) => "Move actors",
            Use(Tool::Inspect) => "Inspect objects",
            Use(Tool::Path) => "Try a path",
            Use(Tool::Water) => "Pour water",
            Use(Tool::Ball) => "Drop a ball",
        }
    }

    /// Returns the command's shortcut as this operating system writes it, or an empty string.
    pub(crate) fn keys(self, ctx: &egui::Context) -> String {
        let Some(&(_, modifiers, key)) = SHORTCUTS.iter().find(|(own, ..)| *own == self) else {
            return String::new();
        };
        match key {
            Key::Plus => "+".to_owned(),
            Key::Minus => "-".to_owned(),
            Key::OpenBracket | Key::CloseBracket => key.symbol_or_name().to_owned(),
            _ => ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key)),
        }
    }

    pub(crate) fn tooltip(self, ctx: &egui::Context) -> String {
        let (label, keys) = (self.label(), self.keys(ctx));
        let title = if keys.is_empty() { label.to_owned() } else { format!("{label} ({keys})") };
        let more = match self {
            Use(tool) => tool.hint(),
            Colliders => "The shapes that the physics engine gets.",
            Light => "Sky light, and a torch at the pointer.",
            Regions => "A colour for each set of cells that a walker can go between.",
            Play => "Runs water and balls on a copy of the map. You can go on painting.",
            Objects => "The outlines of the map's objects.",
            RunGame => "Saves, and runs the real game. It then shows each change that you save.",
            TurnBrush(_) => "Applies to the chosen tiles, or to what is being pasted.",
            _ => return title,
        };
        format!("{title}\n{more}")
    }

    pub(crate) fn of_event(event: &egui::Event) -> Option<Command> {
        match *event {
            egui::Event::Cut => Some(Cut),
            egui::Event::Copy => Some(Copy),
            egui::Event::Paste(_) => Some(Paste),
            egui::Event::Key { key, pressed: true, modifiers, .. } => {
                let fits = |&&(_, held, own): &&_| own == key && modifiers.matches_exact(held);
                SHORTCUTS.iter().find(fits).map(|&(command, ..)| command)
            }
            _ => None,
        }
    }

    /// Whether the command's shortcut also works while a text field has the focus.
    pub(crate) fn works_while_typing(self) -> bool {
        matches!(self, NewMap | Open | Save | SaveAs | RunGame | Quit)
    }
}
