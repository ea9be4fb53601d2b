//! Paths, regions and sight in scripts, and the colony.

use crate::workshop::{Workshop, fixture};
use serde_json::{Value, json};

/// Runs lines on the map of 70x6 cells whose row 4 is solid.
fn said(script: &str) -> String {
    Workshop::new()
        .exec(
            &format!("local join = function(list) return table.concat(list, ',') end\n{script}"),
            &[],
        )
        .ok()
}

#[test]
fn a_navigator_and_its_field_follow_each_commit() {
    let script = "
        local nav = map:Navigator()
        local path, cost = nav:FindPath(0, 0, 2, 1)
        local field = nav:FlowField({ 9, 0 })
        print(join(path), ('%.4f'):format(cost), field:Cost(0, 0), field:Next(0, 0))
        map:FillRect('solid', 1, 0, 1, 4, 2)
        print(nav:IsClear(path))
        tick()
        print(nav:IsClear(path), field:Cost(0, 0), nav:IsConnected(0, 0, 9, 0), nav:FindPath(0, 0, 9, 0))
        print(join(nav:FindPath(0, 1, 9, 0, { nearest = true })), nav:FindPath(2, 0, 60, 0, { budget = 5 }))
        nav:AddLink(0, 0, 9, 0, 2.5)
        print(field:Cost(0, 1), field:Next(0, 0))
        print(nav:RemoveLink(9, 0, 0, 0), join(nav:FindPath(2, 0, 30, 3, { any_angle = true })))";
    let expected = [
        "0,0,1,1,2,1 2.4142 9.0 1 0",
        "true",
        "false nil false nil unreachable",
        "0,1,0,0 nil budget",
        "3.5 9 0",
        "true 2,0,30,3",
    ];
    assert_eq!(said(script).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn options_choose_the_moves_the_size_and_the_costs() {
    let script = "
        local function cost(options) return (select(2, map:Navigator(options):FindPath(0, 0, 4, 0))) end
        map:DefineData('danger', { type = 'f32' })
        map:FillData('danger', 2, 0, 1, 4, 7.5)
        for y = 0, 3 do map:SetLiquid(3, y, 'water', 9) end
        print(cost({ costs = { data = 'danger' } }), cost({ costs = { data = { danger = 2 }, liquid = { water = 3 } } }))
        print(cost({ costs = { liquid = { water = false } } }), cost({ size = 4 }), cost({ size = 5 }))
        map:SetCell('solid', 2, 0, 2)
        tick()
        print(cost({ diagonals = 'none' }), ('%.2f %.2f'):format(cost({ size = 1 }), cost({ diagonals = 'cutting' })))";
    assert_eq!(said(script), "10.5 7.0\nunreachable 4.0 unreachable\n6.0 4.83 4.83");
}

#[test]
fn a_room_is_an_enclosed_region_and_its_walls_hide_what_is_behind_them() {
    let script = "
        map:FillRect('solid', 10, 0, 5, 4, 2)
        map:FillRect('solid', 11, 2, 2, 1, 0)
        tick()
        local nav = map:Navigator()
        local room = nav:GetRegion(12, 2)
        print(room.size, room.enclosed, room.x, room.y, room.width, room.height, join(room:GetCells()))
        print(room == nav:GetRegion(11, 2), room.id == nav:GetRegion(0, 0).id, nav:GetRegion(0, 0).enclosed, nav:GetRegion(10, 0))
        local sight = map:ComputeSight(5, 2, 20)
        print(sight:Sees(10, 2), sight:Sees(11, 2), map:CanSee(10, 2, 5, 2), map:CanSee(5, 2, 11, 2))
        map:RevealMap(5, 2, 20, { seen_only = true })
        print(map:IsRevealed(10, 2), map:IsRevealed(11, 2), #map:ComputeSight(11, 2, 9):GetCells() // 2)";
    assert_eq!(
        said(script),
        "2 true 11 2 2 1 11,2,12,2\ntrue false false nil\ntrue false true false\ntrue false 12"
    );
}

#[test]
fn a_side_view_names_its_steps_and_an_endless_map_its_frontier() {
    let script = "
        map:SetCell('solid', 2, 3, 2)
        tick()
        local path, cost, steps = map:Navigator({ side_view = { jump_reach = 1 } }):FindPath(0, 0, 3, 3)
        print(join(path), cost, steps[1].kind, steps[2].kind, steps[2].height, steps[2].rise, steps[3].kind)
        local nav, walker = map:Navigator(), map:Navigator({ side_view = true })
        map:MakeEndless({ generator = function(chunk)
            for x = chunk.x, chunk.x + 31 do chunk:SetCell('solid', x, 4, 2) end
        end })
        map:WaitFor(0, 0)
        print(#nav:FindPath(0, 0, -9, 0) // 2, select(2, nav:FindPath(0, 0, 0, 9)), select(2, walker:FindPath(0, 0, 5000, 0)))";
    assert_eq!(
        said(script),
        "0,3,1,3,2,2,3,3 6.0 walk jump 1.5 1.0 fall\n10 not loaded not loaded"
    );
}

#[test]
fn bad_arguments_name_their_cause() {
    let faults = [
        ("map:Navigator({ size = 0 })", "size: found 0, expected an integer from 1 to 8"),
        ("map:Navigator({ diagonals = 'all' })", "\"cutting\""),
        ("map:Navigator({ costs = { terrain = { mud = 2 } } })", "unknown terrain \"mud\""),
        (
            "map:Navigator({ costs = { liquid = { water = 0 } } })",
            "a cost from 0.01 to 500, or false",
        ),
        ("map:Navigator({ costs = { data = 'heat' } })", "heat"),
        ("map:Navigator({ side_view = { jump_height = 40 } })", "found 40 for `jump_height`"),
        ("map:Navigator({ side_view = true }):GetRegion(0, 3)", "a side view has no regions"),
        ("map:Navigator():FindPath(0, 0, 1.5, 0)", "x2: found 1.5"),
        ("map:Navigator():FlowField({ 1, 2, 3 })", "odd length"),
        ("map:Navigator():AddLink(0, 0, 70, 0, 1)", "cell (70, 0) is outside the map"),
        ("map:ComputeSight(0, 0, 257)", "from 0 to 256"),
    ];
    let shop = Workshop::new();
    faults.into_iter().for_each(|(script, cause)| shop.exec(script, &[]).fails(&[cause]));
}

#[test]
fn the_colony_harvests_gains_a_room_and_resumes_from_its_save() {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "colony"]).ok();
    let mut scene: Value = serde_json::from_str(&shop.read("scenes/colony.scene")).unwrap();
    scene["actors"][0]["components"]["report"] = json!({"type": "Report"});
    shop.write("scenes/colony.scene", scene.to_string());
    let report = "Report = {}
        function Report:OnQuit()
            local colony, in_walls = self.actor:GetComponent('Colony'), 0
            for _, it in ipairs(colony.walkers) do in_walls = in_walls + (colony.map:IsSolid(it.x, it.y) and 1 or 0) end
            print(#colony.walkers, in_walls, colony.rooms.count, colony.rooms:At(63, 25).size, colony.wheat)
        end";
    shop.write("component_types/Report.lua", report);
    let played = shop
        .run(&[
            "run",
            ".",
            "--headless",
            "--frames",
            "2000",
            "--save-dir",
            "saves",
            "--input",
            &fixture("colony_walls.jsonl"),
        ])
        .ok();
    let (counts, wheat) = played.rsplit_once(' ').unwrap();
    assert!(counts == "300 0 9 12" && wheat.parse::<u32>().unwrap() > 30, "{played}");
    assert_eq!(shop.play_saved(1).ok(), played);
}
