//! Sprite sheets, text, and input beyond keys.

use crate::workshop::{Workshop, picture};
use serde_json::json;
use std::fs;
use tilewright::prelude::{Picture, PixelSize, Rgba};
use tilewright_oracles::say_skipped;

/// `images/sheet.png` has 3x2 frames of 2x2 pixels, whose red is their number.
fn add_sheet(shop: &Workshop) {
    let pixels = (0..24u8).map(|at| Rgba::opaque(1 + at % 6 / 2 + at / 12 * 3, 255, 0));
    tilewright::save_png(
        &Picture::new(PixelSize::new(6, 4), pixels.collect()).unwrap(),
        shop.path("images/sheet.png"),
    )
    .unwrap();
}

fn screenshot(shop: &Workshop, frames: u32) -> Picture {
    shop.run(&["run", ".", "--headless", "--frames", &frames.to_string(), "--screenshot", "a.png"])
        .ok();
    picture(shop.path("a.png"))
}

#[test]
fn a_sprite_plays_its_animations() {
    let sprite = json!({"type": "SpriteRenderer", "sprite": "sheet", "columns": 3, "rows": 2, "scale_x": 9, "scale_y": 9, "sorting_order": 5,
        "animation": "walk", "animations": {"walk": {"frames": [2, 4], "fps": 30}, "fall": {"frames": [5, 6], "fps": 60, "loop": false}}});
    let script = "function Probe:OnUpdate()
        local sprite = self.actor:GetComponent('SpriteRenderer')
        sprite.animation = Frame() < 5 and 'walk' or 'fall'
        if Frame() == 8 then sprite.frame = 3 end
        print(sprite.frame .. (sprite.is_finished and '.' or ''))
    end";
    let shop = Workshop::with_probe(json!({"sprite": sprite}), script);
    add_sheet(&shop);
    assert_eq!(shop.play(9).ok().replace('\n', " "), "2 2 4 4 2 5 6 6. 3");
    assert_eq!(
        [2, 3, 6].map(|frames| screenshot(&shop, frames).get(320, 180).unwrap().r),
        [2, 4, 5]
    );

    for (old, new, refusal) in [
        ("[2,4]", "[2,7]", "animations.walk.frames: found frame 7"),
        (r#""animation":"walk""#, r#""animation":"run""#, "no animation \"run\""),
        (r#""columns":3"#, r#""columns":4"#, "cannot be cut into 4 columns"),
    ] {
        let scene = shop.read("scenes/main.scene");
        shop.write("scenes/main.scene", scene.replace(old, new));
        shop.play(1).fails(&["main.scene", refusal]);
        shop.write("scenes/main.scene", scene);
    }
}

#[test]
fn frames_and_tiles_are_drawn_in_place_of_images() {
    let script = "function Probe:OnUpdate()
        Image.DrawUI(Image.GetFrame('sheet', 3, 2, 5), 0, 0, 10, 10)
        Image.DrawUI(Image.GetFrame('sheet', 3, 2, 2, 4, 60), 10, 0, 10, 10)
        Image.DrawUI(Image.GetTile(Map(), 2), 20, 0)
        print(Image.GetSize(Image.GetTile(Map(), 2)))
        assert(not pcall(Image.GetFrame, 'sheet', 3, 2, 7) and not pcall(Image.GetTile, Map(), 3))
    end";
    let shop = Workshop::with_probe(json!({}), script);
    add_sheet(&shop);
    assert_eq!(shop.play(1).ok(), "16 16");
    let (shown, atlas) = (screenshot(&shop, 5), picture(shop.path("images/tiles/demo.png")));
    assert_eq!([5, 15].map(|x| shown.get(x, 5).unwrap().r), [5, 3]);
    assert_eq!(shown.get(28, 8), atlas.get(24, 8));
}

#[test]
fn an_images_name_may_leave_out_any_ending() {
    let shop = Workshop::new();
    add_sheet(&shop);
    // A picture is read by its contents, whatever its name says.
    fs::rename(shop.path("images/sheet.png"), shop.path("images/tiles/sheet.JPG")).unwrap();
    let ask = || shop.exec("print(Image.GetSize('tiles/sheet'))", &[]);
    assert_eq!(ask().ok(), "6 4");
    shop.write("images/tiles/sheet.gif", "");
    ask().fails(&["could be tiles/sheet.JPG or tiles/sheet.gif"]);
    fs::copy(shop.path("images/tiles/demo.png"), shop.path("images/tiles/sheet.png")).unwrap();
    assert_eq!(ask().ok(), "32 16");
}

/// The picture of some text, in white on black.
fn written(setting: &str, text: &str) -> (Workshop, impl Fn(&Workshop) -> Picture) {
    let script = format!(
        "function Probe:OnUpdate() {setting} Camera.SetPosition(-99, -99) Text.Draw('{text}', 0, 0, 40) print(Text.Measure('{text}', 40)) end"
    );
    (Workshop::with_probe(json!({}), &script), |shop: &Workshop| screenshot(shop, 1))
}

#[test]
fn the_built_in_font_has_latin_greek_and_cyrillic() {
    let draw = |text| {
        let (shop, draw) = written("", text);
        draw(&shop)
    };
    let unknown = draw("?");
    assert!(
        ["Ł", "ź", "Ω", "я"].iter().all(|letter| draw(letter) != unknown) && draw("字") == unknown
    );
    assert_eq!(written("", "Łódź\\nab").0.play(1).ok(), "96.0 80.0");
}

#[test]
fn truetype_text_is_as_large_as_it_measures() {
    let (shop, draw) = written("Text.SetFont('sans')", "Łódź ♜ WAVE");
    shop.write("fonts/sans.ttf", "no font");
    shop.play(1).fails(&["sans.ttf: it is not a TrueType"]);
    let Ok(font) = fs::read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf") else {
        return say_skipped("DejaVu Sans is not installed");
    };
    shop.write("fonts/sans.ttf", font);
    let (said, shown) = (shop.play(1).ok(), draw(&shop));
    let (width, height) =
        said.split_once(' ').map(|(a, b)| (a.parse::<f64>().unwrap(), b)).unwrap();
    let inked = || {
        (0..640)
            .flat_map(|x| (0..360).map(move |y| (x, y)))
            .filter(|&(x, y)| shown.get(x, y).unwrap().r > 0)
    };
    let (right, bottom) =
        (inked().map(|it| it.0).max().unwrap(), inked().map(|it| it.1).max().unwrap());
    assert!(
        height == "40.0"
            && (0.0..5.0).contains(&(width - f64::from(right)))
            && (28..40).contains(&bottom),
        "{said} {right} {bottom}"
    );
    assert!(
        shown.pixels().iter().any(|pixel| (60..200).contains(&pixel.r)),
        "it has no soft edges"
    );
}

#[test]
fn a_replay_and_an_agent_give_gamepads_the_wheel_and_text() {
    let script = "function Probe:OnUpdate()
        Debug.Log(Input.GetText(), Input.GetMouseWheel().y, Input.IsGamepadConnected(), Input.GetGamepadButtonDown('a', 2),
            Input.GetGamepadButtonUp('a', 2), Input.GetGamepadAxis('left_x', 2))
    end";
    let shop = Workshop::with_probe(json!({}), script);
    let input = r#""text": "Łó", "wheel": [0, -1], "gamepads": [null, {"buttons": ["a"], "axes": {"left_x": 0.5}}]"#;
    let expected = "Łó\t-1.0\tfalse\ttrue\tfalse\t0.5\n\t0.0\tfalse\tfalse\tfalse\t0.5\n\t0.0\tfalse\tfalse\ttrue\t0.0";
    let replay = |lines: String| {
        shop.write("a.jsonl", lines);
        shop.run(&["run", ".", "--headless", "--frames", "3", "--input", "a.jsonl"])
    };
    assert_eq!(
        replay(format!("{{\"frame\": 0, {input}}}\n{{\"frame\": 2}}")).messages().trim_end(),
        expected
    );
    let requests = format!("{{\"cmd\": \"step\", \"frames\": 2, {input}}}\n{{\"cmd\": \"step\"}}");
    assert_eq!(
        shop.run_with_input(&["run", ".", "--agent"], &requests).messages().trim_end(),
        expected
    );
    replay(format!("{{\"frame\": 0, {}}}", input.replace("0.5", "2"))).fails(&[
        "a.jsonl",
        "line 1",
        "found 2 for left_x",
    ]);
    replay(format!("{{\"frame\": 0, {}}}", input.replace("\"a\"", "\"z\"")))
        .fails(&["a.jsonl", "a gamepad has no \"z\""]);
}
