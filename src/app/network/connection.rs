//! A WebSocket that is polled, and one that is still on its way.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use crate::home::problem::cause;
use crate::text::printable;
use crate::versus::{MAX_MESSAGE_BYTES, Socket};

/// One look at a socket reads no more than this, so that a flood cannot hold up the game.
const BYTES_A_LOOK: usize = 4 * MAX_MESSAGE_BYTES;
const MOST_UNSENT_BYTES: usize = 1 << 20;
const LONGEST_GOODBYE: Duration = Duration::from_secs(1);
const GOODBYE_POLL: Duration = Duration::from_millis(2);

pub(super) fn limits() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MOST_UNSENT_BYTES)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
}

/// A stream that has nothing more to read once its ration is used up.
pub(super) struct Rationed {
    pub stream: TcpStream,
    bytes_left: usize,
}

impl Rationed {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { stream, bytes_left: BYTES_A_LOOK })
    }
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_left == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let read = self.stream.read(buffer)?;
        self.bytes_left = self.bytes_left.saturating_sub(read);
        Ok(read)
    }
}

impl Write for Rationed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Its stream must be one that does not block.
pub(super) struct Connection {
    socket: WebSocket<Rationed>,
    /// Why no more messages will come. tungstenite must not be asked to read after an error.
    ending: Option<String>,
}

impl Connection {
    pub fn new(socket: WebSocket<Rationed>) -> Self {
        Self { socket, ending: None }
    }
}

impl Socket for Connection {
    fn send(&mut self, text: String) {
        // What cannot be written yet is kept for later, and a lost connection shows in reading.
        let _ = self.socket.send(Message::text(text));
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        if let Some(why) = &self.ending {
            return Err(why.clone());
        }
        let received = receive(&mut self.socket);
        received
            .map_err(|(Ending::Gone(why) | Ending::Nonsense(why))| self.ending.insert(why).clone())
    }
}

/// Why no more messages will come, in words.
pub(super) enum Ending {
    Gone(String),
    Nonsense(String),
}

pub(super) fn receive(socket: &mut WebSocket<Rationed>) -> Result<Option<String>, Ending> {
    socket.get_mut().bytes_left = BYTES_A_LOOK;
    let sent = |what: String| Ending::Nonsense(format!("the other side sent {what}"));
    Err(match socket.read() {
        Ok(Message::Text(text)) => return Ok(Some(text.to_string())),
        // A ping counts as an empty message, so the limit on their rate holds for it too.
        Ok(Message::Ping(_) | Message::Pong(_)) => return Ok(Some(String::new())),
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
        Ok(Message::Close(_)) | Err(Error::ConnectionClosed) => {
            Ending::Gone("the other side has left".into())
        }
        Err(Error::Io(error)) => Ending::Gone(format!("the connection is lost: {}", cause(&error))),
        Err(Error::Protocol(ResetWithoutClosingHandshake)) => {
            Ending::Gone("the connection is lost".into())
        }
        Ok(_) => sent("bytes that are no message".into()),
        Err(Error::Capacity(_)) => {
            sent(format!("a message over the limit of {MAX_MESSAGE_BYTES} bytes"))
        }
        Err(other) => sent(format!("a broken message: {:.100}", printable(&other.to_string()))),
    })
}

/// Closing with messages unread would reset the connection, and the other side could lose our last keys.
impl Drop for Connection {
    fn drop(&mut self) {
        let (start, _) = (Instant::now(), self.socket.close(None));
        while start.elapsed() < LONGEST_GOODBYE
            && let Ok(message) = self.receive()
        {
            if message.is_none() {
                std::thread::sleep(GOODBYE_POLL);
            }
        }
    }
}

/// A connection, and its first message if that has been read already.
pub(super) type Arrival = (Connection, Option<String>);

/// A socket that keeps what is sent to it until its connection has been made.
pub(super) struct Awaited<F> {
    /// It is asked until it gives the connection, and is then dropped with all that it holds.
    poll: Option<F>,
    unsent: Vec<String>,
    connection: Option<Connection>,
}

impl<F: FnMut() -> Result<Option<Arrival>, String>> Awaited<F> {
    pub fn new(poll: F) -> Self {
        Self { poll: Some(poll), unsent: Vec::new(), connection: None }
    }
}

impl<F: FnMut() -> Result<Option<Arrival>, String>> Socket for Awaited<F> {
    fn send(&mut self, text: String) {
        match &mut self.connection {
            Some(connection) => connection.send(text),
            None => self.unsent.push(text),
        }
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        if let Some(connection) = &mut self.connection {
            return connection.receive();
        }
        let Some((mut connection, first)) = self.poll.as_mut().map_or(Ok(None), |poll| poll())?
        else {
            return Ok(None);
        };
        self.unsent.drain(..).for_each(|text| connection.send(text));
        (self.poll, self.connection) = (None, Some(connection));
        Ok(first)
    }
}
