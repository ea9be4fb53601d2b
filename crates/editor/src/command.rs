//! Everything that a menu, a button or a key can ask for.

use crate::tools::Tool;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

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
    AddLayer,
    RemoveLayer,
    AddTerrain,
    RemoveTerrain,
    AddTilemap,
    ZoomIn,
    ZoomOut,
    Fit,
    Grid,
    Colliders,
    Light,
    Regions,
    Play,
    Larger,
    Smaller,
    Use(Tool),
}

use Command::*;

/// The title of each menu, and its commands in groups.
pub(crate) const MENUS: [(&str, &[&[Command]]); 4] = [
    ("File", &[&[NewMap, Open], &[Save, SaveAs], &[Quit]]),
    (
        "Edit",
        &[&[Undo, Redo], &[Cut, Copy, Paste, Delete], &[SelectAll, Deselect], &[Larger, Smaller]],
    ),
    ("Map", &[&[Resize], &[AddLayer, RemoveLayer], &[AddTerrain, RemoveTerrain], &[AddTilemap]]),
    ("View", &[&[ZoomIn, ZoomOut, Fit], &[Grid, Colliders, Light, Regions], &[Play]]),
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
    (Play, PLAIN, Key::P),
    (Larger, PLAIN, Key::CloseBracket),
    (Smaller, PLAIN, Key::OpenBracket),
    (Use(Tool::Brush), PLAIN, Key::B),
    (Use(Tool::Eraser), PLAIN, Key::E),
    (Use(Tool::Rectangle), PLAIN, Key::R),
    (Use(Tool::Fill), PLAIN, Key::F),
    (Use(Tool::Pick), PLAIN, Key::I),
    (Use(Tool::Select), PLAIN, Key::S),
    (Use(Tool::Move), PLAIN, Key::M),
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
            AddLayer => "Add layer…",
            RemoveLayer => "Remove layer",
            AddTerrain => "New terrain…",
            RemoveTerrain => "Remove terrain",
            AddTilemap => "Add Tilemap",
            ZoomIn => "Zoom in",
            ZoomOut => "Zoom out",
            Fit => "Fit to window",
            Grid => "Grid",
            Colliders => "Colliders",
            Light => "Light",
            Regions => "Regions",
            Play => "Play",
            Larger => "Larger brush",
            Smaller => "Smaller brush",
            Use(Tool::Brush) => "Brush",
            Use(Tool::Eraser) => "Eraser",
            Use(Tool::Rectangle) => "Rectangle",
            Use(Tool::Fill) => "Flood fill",
            Use(Tool::Pick) => "Eyedropper",
            Use(Tool::Select) => "Select",
            Use(Tool::Move) => "Move actors",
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
        matches!(self, NewMap | Open | Save | SaveAs | Quit)
    }
}
