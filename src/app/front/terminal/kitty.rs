//! The parts of the kitty keyboard protocol that crossterm leaves out.

use crossterm::event::{Event, KeyCode, KeyEventState, KeyModifiers};

use super::reader::Arrival;

/// A key comes as `ESC [ key:shifted:place ; modifiers ; text u`, where all but `key` may be left
/// out. `place` is the key that an American keyboard has there.
pub(super) fn with_place_and_text(mut arrival: Arrival, sequence: &[u8]) -> Arrival {
    let fields =
        str::from_utf8(sequence).ok().and_then(|it| it.strip_prefix("\x1b[")?.strip_suffix('u'));
    let (Some(fields), Event::Key(event)) = (fields, &mut arrival.event) else { return arrival };
    let characters = |field: usize| {
        let numbers = fields.split(';').nth(field).unwrap_or_default().split(':');
        numbers.map(|number| char::from_u32(number.parse().ok()?))
    };
    if event.code.as_char().is_some() {
        // A key with a Latin letter keeps that name, as in the window and in the hints.
        let key = characters(0).next().flatten().filter(char::is_ascii);
        event.code = key.or(characters(0).nth(2).flatten()).map_or(event.code, KeyCode::Char);
    }
    let text: String = characters(2).flatten().collect();
    if !text.is_empty() && event.is_press() {
        arrival.text = text;
    } else if event.modifiers.contains(KeyModifiers::SHIFT)
        != event.state.contains(KeyEventState::CAPS_LOCK)
    {
        arrival.text = arrival.text.to_uppercase();
    }
    arrival
}
