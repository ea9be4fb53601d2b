//! The work of a tick, as counts.

use std::fs;
use tilewright_player::{Controls, Game, Options, PlayError};

const FARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/farm");

const SCENE: &str = r#"{"actors": [
  {"name": "world", "components": {
    "map": {"type": "Tilemap", "map_resource": "farm.tilemap.json"}}},
  {"name": "post", "components": {
    "body": {"type": "Rigidbody", "body_type": "static"},
    "look": {"type": "SpriteRenderer", "sprite": "tiles/farm"},
    "pace": {"type": "Pace"}}}
]}"#;

/// It passes no text to the player, since mlua allocates to lend a string.
const PACE: &str = r#"Pace = {}
function Pace:OnStart() self.look = self.actor:GetComponent("SpriteRenderer") end
function Pace:OnUpdate() self.look.scale_x = -self.look.scale_x end
"#;

#[test]
fn the_players_own_part_of_a_frame_allocates_nothing() -> Result<(), Box<dyn std::error::Error>> {
    let project = tempfile::tempdir()?;
    let farm = |name| fs::read(format!("{FARM}/{name}"));
    for (name, bytes) in [
        ("game.config", br#"{"initial_scene": "main"}"#.into()),
        ("scenes/main.scene", SCENE.into()),
        ("component_types/Pace.lua", PACE.into()),
        ("maps/farm.tilemap.json", farm("maps/farm.tilemap.json")?),
        ("images/tiles/farm.png", farm("images/tiles/farm.png")?),
    ] {
        let path = project.path().join(name);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        fs::write(path, bytes)?;
    }
    let mut game = Game::load(project.path(), &Options::default())?;
    let mut play = || {
        for _ in 0..30 {
            game.tick(Controls::default()).unwrap();
            game.with_frame(|_| Ok::<_, PlayError>(())).unwrap();
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
    Ok(())
}
