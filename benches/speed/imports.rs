//! A TETR.IO match of any length.

use serde_json::{Value, json};

/// Each side presses `keys` keys in each round, about ten a second, and drops no piece.
pub fn tetrio_match(rounds: usize, keys: u32) -> Vec<u8> {
    let tap = |n: u32| {
        let key = ["moveLeft", "rotateCW", "moveRight", "rotateCCW"][n as usize % 4];
        let data = json!({"key": key, "subframe": 0.4});
        [("keydown", 0), ("keyup", 3)]
            .map(|(kind, later)| json!({"frame": 6 * n + later, "type": kind, "data": data}))
    };
    let end = json!({"frame": 6 * keys, "type": "end", "data": {}});
    let game = json!({
        "events": (0..keys).flat_map(tap).chain([end]).collect::<Value>(),
        "options": {"seed": 1, "g": 0, "lockresets": 65535, "handling": {"arr": 0, "das": 8, "sdf": 41}},
        "results": {"stats": {"piecesplaced": 0, "lines": 0}},
    });
    let round = json!([{"id": "a", "replay": game}, {"id": "b", "replay": game}]);
    json!({"replay": {"rounds": vec![round; rounds]}}).to_string().into_bytes()
}
