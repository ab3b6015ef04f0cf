//! Comparisons, `assert`, known failures and the JUnit report.

use crate::*;

const DROP: &str = "rules modern pieces II drop wait 7\n";

#[test]
fn each_sign_compares_however_it_is_spaced_and_survives_a_recording() {
    let here = Sandbox::new();
    for (condition, code) in [
        ("score >= 38", 0),
        ("score >= 39", 1),
        ("score>37", 0),
        ("score> 38", 1),
        ("score <=38", 0),
        ("score <= 37", 1),
        ("score < 39", 0),
        ("score < 38", 1),
        ("score != 1", 0),
        ("score != 38", 1),
        ("score == 38", 0),
        ("score = 37", 1),
        ("tick 7", 0),
        ("tick 6", 1),
        ("points 38", 0),
        ("points 0", 1),
    ] {
        here.write("a.script", format!("{DROP}expect {condition}"));
        here.run("convert a.script a.replay --force").exits(0);
        here.run("verify a.script").exits(code);
        here.run("verify a.replay").exits(code);
    }
    here.write("a.script", format!("{DROP}drop expect points 36 expect score>=99"));
    here.run("verify a.script")
        .exits(1)
        .prints("a.script:2: score at tick 7: wanted >= 99, found 74\n0 passed");
    here.write("a.script", "expect score => 1")
        .run("verify a.script")
        .exits(2)
        .says("unknown comparison `=>`");
    here.write("a.script", "expect hold != T")
        .run("verify a.script")
        .exits(2)
        .says("`hold` cannot be compared");
}

#[test]
fn a_goal_may_compare_too() {
    let here = Sandbox::new();
    here.write("a.script", "rules modern pieces II board XXXXXXXXX. XXXXXXXXX. end");
    here.run("solve a.script --until lines>1").exits(0).prints("expect lines 2");
    here.run("solve a.script --until lines=1 --within 1").exits(1);
}

#[test]
fn bless_leaves_an_assert_and_a_comparison_and_still_fails_on_them() {
    let here = Sandbox::new();
    here.write("a.script", format!("{DROP}assert score 1\nexpect pieces 9\nexpect lines > 3\n"));
    here.run("verify --bless a.script")
        .exits(1)
        .prints("pieces was 9, is now 1")
        .prints("a.script:2: score")
        .prints("a.script:4: lines");
    assert_eq!(
        here.text("a.script"),
        format!("{DROP}assert score 1\nexpect pieces 1\nexpect lines > 3\n")
    );
    here.run("convert a.script a.replay").exits(0);
    here.run("convert a.replay -").prints("assert score 1\n").prints("expect lines > 3\n");
}

#[test]
fn a_released_known_failure_is_still_one() {
    let file = std::fs::read("replays/released/known-failure/2-too-few-points.replay").unwrap();
    Sandbox::new()
        .write("a.replay", file)
        .run("verify a.replay")
        .exits(0)
        .prints("1 known to fail");
}

#[test]
fn a_known_failure_passes_until_it_is_mended_and_is_never_blessed() {
    let here = Sandbox::new();
    let script = format!("known-failure {DROP}expect score 1");
    here.write("a.script", &script).run("convert a.script a.replay").exits(0);
    here.run("verify --bless a.script a.replay")
        .exits(0)
        .prints("0 passed, 0 failed, 2 known to fail");
    assert_eq!(here.text("a.script"), script);
    assert_eq!(here.run("verify a.script --json").json()["files"][0]["status"], "known-failure");
    here.game("a.script").verify().unwrap();

    here.write("a.script", script.replace("score 1", "score 38"));
    here.run("verify a.script").exits(1).prints("it passes now");
    assert_eq!(
        here.game("a.script").verify().unwrap_err().kind(),
        blocktape::FailureKind::NoLongerFails
    );
    here.write("a.script", "known-failure left")
        .run("verify a.script")
        .exits(1)
        .prints("nothing to check");
}

#[test]
fn the_junit_report_has_a_case_for_each_file() {
    let here = Sandbox::new();
    here.write("games/a&b.script", "expect score 0").write("games/broken.script", "<left>\u{fffe}");
    here.write("games/known.script", "known-failure expect lines 1")
        .write("games/wrong.script", "expect score > 0");
    here.run("verify games --junit report.xml").exits(2).prints("1 passed, 1 failed");
    let report = here.text("report.xml").replace("games\\", "games/");
    for part in [
        r#"<testsuite name="blocktape verify" tests="4" failures="1" errors="1" skipped="1">"#,
        r#"<testcase classname="games" name="a&amp;b.script" file="games/a&amp;b.script"/>"#,
        r#"<error message="games/broken.script:1:1: unknown word `&lt;left&gt;\u{fffe}`"#,
        r#"<skipped message="games/known.script:1: lines"#,
        r#"<failure message="games/wrong.script:1: score at tick 0: wanted &gt; 0, found 0">"#,
    ] {
        assert!(report.contains(part), "no {part} in {report}");
    }
    assert_eq!(here.run("verify games --junit -").out, here.text("report.xml"));
    here.run("verify games/a&b.script --junit report.xml").exits(0);
    assert!(here.text("report.xml").contains(r#"tests="1""#));
}

#[test]
fn a_junit_report_replaces_no_file_but_a_report_of_its_own() {
    let here = Sandbox::new();
    let ours = here.write("a.script", "expect score 0").run("verify a.script --junit -").out;
    for other in [
        String::new(),
        "expect score 0".to_owned(),
        ours.replace("blocktape verify", "pytest"),
        ours.replace("</testsuites>", r#"<testsuite name="pytest"/></testsuites>"#),
        format!("Notes on this report: {ours}"),
    ] {
        here.write("r.xml", &other).run("verify a.script --junit r.xml").exits(2).says("--force");
        assert_eq!(here.text("r.xml"), other);
        here.run("verify a.script --junit r.xml --force").exits(0);
    }
}

#[test]
fn a_junit_cases_class_is_its_folders_joined_by_dots() {
    let here = Sandbox::new();
    here.write("a.script", "expect score 0").write("games/v1.2/b.script", "expect score 0");
    here.run("verify a.script ./games --junit -")
        .prints(r#"classname="blocktape" name="a.script""#)
        .prints(r#"classname="games.v1_2" name="b.script""#);
}
