use crate::*;

#[test]
fn a_clone_with_autocrlf_has_the_same_golden_games_and_snapshots() {
    let here = Sandbox::new();
    let project = env!("CARGO_MANIFEST_DIR");
    let steps = [
        "mkdir -p ours/tests".to_owned(),
        format!("cp -R '{project}/.gitattributes' '{project}/replays' ours"),
        format!("cp -R '{project}/tests/snapshots' ours/tests"),
        "git -C ours init -q && git -C ours add -A".to_owned(),
        "git -C ours -c user.name=test -c user.email=test -c commit.gpgsign=false commit -qm copy"
            .to_owned(),
        "git clone -q -c core.autocrlf=true ours theirs".to_owned(),
        "diff -r -x .git ours theirs && \"$B\" verify theirs/replays".to_owned(),
    ];
    // A git hook that runs the tests would otherwise point these commands at the real repository.
    here.shell(&format!("unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; {}", steps.join(" && ")))
        .exits(0);
}
