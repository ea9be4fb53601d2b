//! The same input gives the same game.

use crate::workshop::Workshop;
use serde_json::json;

#[test]
fn pairs_walks_names_and_actors_in_the_same_order_in_every_run() {
    let script = "function Probe:OnStart()
        local set, order = { bat = 'a', rat = 'b', elk = 'c', owl = 'd', [Map()] = 'e' }, ''
        for n = 1, 9 do set[Actor.Instantiate('extra')] = n end
        for _, name in pairs(set) do order = order .. name end
        print(order, tostring({}), 2 ^ 0.3)
    end";
    let shop = Workshop::with_probe(json!({}), script);
    shop.write("actor_templates/extra.template", "{}");
    let first = shop.play(1).ok();
    (0..5).for_each(|_| assert_eq!(shop.play(1).ok(), first));
}

#[test]
fn a_generator_has_random_numbers_of_its_own_that_follow_from_the_chunk() {
    let script = "local random = math.random
        map:MakeEndless({ seed = SEED, generator = function(chunk) chunk:SetValue('solid', chunk.x, chunk.y, random(1 << 30)) end })
        math.randomseed(5); local expected = random(1 << 30); math.randomseed(5)
        map:WaitFor(FIRST, 0); map:WaitFor(0, 0); map:WaitFor(32, 0)
        print(map:GetValue('solid', 0, 0), map:GetValue('solid', 32, 0), random(1 << 30) == expected)";
    let run = |seed, first| {
        Workshop::new().exec(&script.replace("SEED", seed).replace("FIRST", first), &[]).ok()
    };
    let found = run("1", "0");
    let words: Vec<_> = found.split(' ').collect();
    assert!(words[0] != words[1] && words[2] == "true", "{found}");
    assert_eq!(run("1", "5000"), found);
    assert_ne!(run("2", "0"), found);
}
