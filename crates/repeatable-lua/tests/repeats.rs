//! The values here hold on every platform.

use mlua::Lua;
use tilewright_repeatable_lua::random_state_saver;

fn text(script: &str) -> String {
    Lua::new().load(script).eval().unwrap()
}

const ORDER: &str = "local function order(t) local all = {} for _, n in pairs(t) do all[#all + 1] = n end return table.concat(all, ' ') end\n";

#[test]
fn keys_of_every_type_are_walked_in_one_order() {
    let script = "return order({ bat = 1, rat = 2, [{}] = 3, [{}] = 4, [function() end] = 5, [print] = 6, [math.sin] = 7,
        [coroutine.create(print)] = 8, [true] = 9, [0.5] = 10, [-3] = 11, [('long'):rep(20)] = 12 })";
    assert_eq!(text(&format!("{ORDER}{script}")), "6 9 10 8 3 4 5 1 12 11 7 2");
}

#[test]
fn the_order_does_not_depend_on_when_garbage_is_collected() {
    let script = "local keys, set, orders = {}, {}, {}
        for n = 1, 60 do keys[n] = n % 2 == 0 and 'key' .. n or {} end
        math.randomseed(1)
        for step = 1, 2000 do
            local n = math.random(60)
            if set[keys[n]] then set[keys[n]] = nil elseif step % 3 == 0 then rawset(set, keys[n], n) else set[keys[n]] = n end
            if step % EVERY == 0 then collectgarbage() end
            orders[step] = order(set)
        end
        return table.concat(orders, ',')";
    let [often, sometimes, never] = ["1", "37", "9999"].map(|every| {
        text(&format!("collectgarbage('stop') {ORDER}{}", script.replace("EVERY", every)))
    });
    assert!(often == never && sometimes == never);
}

#[test]
fn a_large_sort_leaves_ties_in_one_order() {
    // So many ties make the parts uneven, which is when Lua picks a pivot at random.
    let script = "local all, sum = {}, 0
        for n = 1, 5000 do all[n] = { id = n, rank = n % 500 == 0 and 0 or n // 7 % 400 } end
        table.sort(all, function(a, b) return a.rank < b.rank end)
        for n, item in ipairs(all) do sum = sum + n * item.id end
        return tostring(sum)";
    assert_eq!(text(script), "34807463978");
}

#[test]
fn no_address_shows() {
    let script = "local a, b = {}, {} return ('%d %s'):format(tonumber(tostring(b):sub(8)) - tonumber(tostring(a):sub(8)), print)";
    assert_eq!(text(script), "1 function: 0x00000001");
}

#[test]
fn mathematics_is_that_of_libm() {
    let lua = Lua::new();
    let all: mlua::Function = lua.load("function(x) return { math.sin(x), math.cos(x), math.tan(x), math.exp(x), math.log(x), math.log(x, 10), math.atan(x, 3), math.asin(x / 99), x ^ 1.7 } end").eval().unwrap();
    for x in (1..5000).map(|n| f64::from(n) * 0.0173) {
        use libm::{asin, atan2, cos, exp, log, log10, pow, sin, tan};
        assert_eq!(
            all.call::<[f64; 9]>(x).unwrap(),
            [
                sin(x),
                cos(x),
                tan(x),
                exp(x),
                log(x),
                log10(x),
                atan2(x, 3.0),
                asin(x / 99.0),
                pow(x, 1.7)
            ]
        );
    }
}

#[test]
fn random_numbers_go_on_from_where_they_were_kept() {
    let lua = Lua::new();
    let keeper = |name| random_state_saver(&lua, lua.load(name).eval().unwrap()).unwrap();
    let script = "local restore = (...)() local first = math.random(1 << 60) math.randomseed(7) restore() return first == math.random(1 << 60)";
    assert!(lua.load(script).call::<bool>(keeper("math.random")).unwrap());
    assert!(keeper("math.sin").call::<()>(()).is_err());
}
