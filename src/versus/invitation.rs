//! An invitation, as people paste it.

use crate::text::is_added_by_chats;

const SCHEME: &str = "ws://";

/// The first invitation in the text, without the punctuation of a sentence or a chat around it.
pub(crate) fn find_invitation(text: &str) -> Option<String> {
    let text = text.replace(is_added_by_chats, "").to_ascii_lowercase();
    let (address, rest) = text.split_once(SCHEME)?.1.split_once('/')?;
    let secret: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
    Some(format!("{SCHEME}{address}/{secret}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_found_in_a_message() {
        for text in
            ["ws://[::1]:7/ab2", "Join me: <WS://[::1]:7/AB2>.", "`ws://[::1]:7/a\u{200b}b2`\r\n"]
        {
            assert_eq!(find_invitation(text).as_deref(), Some("ws://[::1]:7/ab2"), "{text}");
        }
        assert_eq!(find_invitation("http://[::1]:7/ab2"), None);
    }
}
