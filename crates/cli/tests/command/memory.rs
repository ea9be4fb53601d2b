//! `--max-memory` covers all that a script can make the process hold.

use crate::workshop::{Ran, Workshop};

fn run(shop: &Workshop, script: &str, mebibytes: &str) -> Ran {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="../images/tiles/demo.png" width="32" height="16"/></tileset>"#;
    shop.write("maps/open.tmx", format!(r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" infinite="1">{tileset}<layer name="solid"><data encoding="csv"/></layer></map>"#));
    shop.write("script.lua", script);
    shop.run(&["exec", "maps/open.tmx", "script.lua", "--max-memory", mebibytes])
}

#[test]
fn cells_liquid_data_fog_snapshots_and_images_all_count() {
    for step in [
        "map:SetCell('solid', n * 32, 0, 1); tick()",
        "map:SetLiquid(n * 32, 0, 'water', 255)",
        "map:SetData('heat', n * 32, 0, 9)",
        "map:RevealMap(n * 300, 0, 100)",
        "map:SetCell('solid', 0, 0, n % 2 + 1); tick(); kept[n] = map:Snapshot()",
        "map:ComputeMap(0, 0, 512, 512, { image = 'dynamic:' .. n })",
    ] {
        let script = format!(
            "local kept = {{}}; map:DefineData('heat', {{ type = 'u32' }})\nfor n = 1, 30000 do {step} end"
        );
        run(&Workshop::new(), &script, "8").fails(&["script.lua:2:", "8 MiB", "--max-memory"]);
    }
}

#[test]
fn snapshots_that_are_garbage_do_not_count() {
    let script = "collectgarbage('stop')
        for n = 1, 300 do
            for x = 0, 49 do map:SetCell('solid', x * 32, 0, n % 2 + 1) end
            tick(); map:Snapshot()
        end";
    run(&Workshop::new(), script, "8").ok();
}

#[test]
fn a_small_delta_that_stands_for_many_cells_is_refused_and_changes_nothing() {
    let shop = Workshop::new();
    let make = "for n = 1, 5000 do map:SetCell('solid', n * 32, 0, 1) end
        print((map:GetDelta():gsub('.', function(byte) return ('\\\\%03d'):format(byte:byte()) end)))";
    let apply = format!(
        "print(pcall(map.ApplyDelta, map, '{}')) print(map:GetCell('solid', 32, 0))",
        run(&shop, make, "99").ok()
    );
    let refused = run(&shop, &apply, "8").ok();
    assert!(
        refused.contains("the delta would take more than the 6 MiB") && refused.ends_with("\n0"),
        "{refused}"
    );
    assert_eq!(run(&shop, &apply, "99").ok(), "true\n1");
}

#[test]
fn an_image_that_does_not_fit_is_refused_by_name() {
    let shop = Workshop::new();
    shop.run(&["render", "maps/floor.tilemap.json", "-o", "images/large.png", "--scale", "6"]).ok();
    shop.exec("Image.GetSize('large')", &["--max-memory", "8"]).fails(&[
        "script.lua:1:",
        "large.png",
        "--max-memory",
    ]);
}
