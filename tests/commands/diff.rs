use crate::*;

fn diff(a: &str, b: &str) -> Run {
    Sandbox::new().write("a", a).write("b", b).run("diff a b")
}

#[test]
fn it_shows_the_tick_the_actions_round_it_and_both_boards() {
    let start = "rules modern pieces IO drop down 17 wait 5";
    let wanted = "\
the games part at tick 5: the actions differ
A: a
   actions: down@0 down@0 down@0 down@0 | left@5 drop@7
   playing, score 55, 0 lines, 1 piece
B: b
   actions: down@0 down@0 down@0 down@0 | left@6
   playing, score 55, 0 lines, 1 piece
  A           B
  ...oo.....  ....oo....  ---^-^----
  ...oo.....  ....oo....  ---^-^----
  ..........  ..........
  ...IIII...  ...IIII...
";
    assert_eq!(
        diff(&format!("{start} left wait 2 drop"), &format!("{start} wait 1 left")).exits(1).out,
        wanted
    );
}

#[test]
fn each_kind_of_difference_is_named_at_its_first_tick() {
    for (a, b, first_line) in [
        ("seed 1 left", "seed 2 right", "tick 0: the setups differ: seed `1` and `2`"),
        (
            "board X......... end",
            "rules modern",
            "tick 0: the setups differ: rules `classic-1` and `modern-1`, the starting board",
        ),
        ("wait 10", "wait 20 left", "tick 10: A stops there and B goes on"),
        ("wait 10", "wait 10 left", "tick 10: the actions differ"),
        (
            "wait 3 check 0001 wait 9 left",
            "wait 3 check 0002 wait 9",
            "tick 3: the recorded states differ",
        ),
    ] {
        assert_eq!(
            diff(a, b).exits(1).out.lines().next().unwrap(),
            format!("the games part at {first_line}")
        );
    }
}

#[test]
fn spelling_origin_expects_and_steps_after_the_end_make_no_difference() {
    diff(
        "left left wait 9000 right",
        "origin fresh board .......... end LEFT 2 at 8000 expect score 1",
    )
    .exits(0);
}

#[test]
fn json_says_where_and_how_and_a_repeat_is_the_same_as_a_press() {
    let here = Sandbox::new();
    here.write("a", "left wait 2 down")
        .write("b", "+left wait 2 down")
        .write("c", "left wait 3 down");
    assert_eq!(here.run("diff a b --json").exits(0).json(), serde_json::json!({"same": true}));
    let report = here.run("diff a c --json").exits(1).json();
    assert_eq!((&report["same"], &report["tick"]), (&false.into(), &2.into()));
    assert_eq!(report["b"]["after"], serde_json::json!([{"tick": 3, "action": "down"}]));
    assert_eq!(
        (&report["a"]["state"]["score"], &report["b"]["state"]["score"]),
        (&1.into(), &0.into())
    );
}

#[test]
fn placements_are_compared_whatever_the_keys_the_times_and_the_seed() {
    let here = Sandbox::new();
    here.write("a", "rules modern pieces TO left 3 drop drop")
        .write("b", "rules modern mode sprint seed 4 pieces OTI hold cw ccw wait 50 column 0 drop hold drop")
        .write("c", "rules modern pieces TO left 3 drop right drop")
        .write("d", "rules modern pieces TO left 3 drop")
        .write("e", "rules modern board X......... end");
    here.run("diff a b").exits(1);
    here.run("diff a b --placements").exits(0).prints("the placements are the same");
    here.run("diff a c --placements")
        .exits(1)
        .prints("at piece 2: A has O at 4,18 4,19 5,18 5,19 and B has O at 5,18")
        .prints("| right@0 drop@0");
    assert_eq!(here.run("diff a c --placements --json").json()["piece"], 2);
    here.run("diff a d --placements").exits(1).prints("at piece 2: B stops there");
    here.run("diff a e --placements").exits(1).prints("the starting boards differ");
}
