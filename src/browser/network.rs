//! Joining a match through a browser's WebSocket.

use std::sync::Arc;

use super::host::Host;
use crate::ui::NetworkAccess;
use crate::versus::{MAX_MESSAGE_BYTES, Socket};

pub(super) struct BrowserNetwork(pub Arc<dyn Host>);

struct BrowserSocket {
    host: Arc<dyn Host>,
    /// The host's number for the socket, or why it could not be opened.
    id: Result<u32, String>,
}

impl NetworkAccess for BrowserNetwork {
    fn host(&self) -> Result<(String, Box<dyn Socket>), String> {
        Err("A browser cannot host. Join a friend who has the desktop game.".to_owned())
    }

    fn join(&self, invitation: &str) -> Box<dyn Socket> {
        Box::new(BrowserSocket { id: self.0.connect(invitation), host: self.0.clone() })
    }
}

impl Socket for BrowserSocket {
    fn send(&mut self, text: String) {
        if let Ok(id) = self.id {
            self.host.send(id, &text);
        }
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        match self.host.receive(self.id.clone()?)? {
            Some(text) if text.len() > MAX_MESSAGE_BYTES => Err(format!(
                "the other side sent a message over the limit of {MAX_MESSAGE_BYTES} bytes"
            )),
            message => Ok(message),
        }
    }
}

impl Drop for BrowserSocket {
    fn drop(&mut self) {
        if let Ok(id) = self.id {
            self.host.disconnect(id);
        }
    }
}
