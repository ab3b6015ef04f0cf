//! Following an invitation to its host.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

use tungstenite::http::{StatusCode, Uri};
use tungstenite::{Error, HandshakeError};

use super::connection::{Awaited, Connection, Rationed, limits};
use crate::home::problem::cause;
use crate::text::quoted;
use crate::versus::{Socket, find_invitation};

/// This is less than the silence after which a link gives up, so that the true cause is named.
const PATIENCE: Duration = Duration::from_secs(6);

pub(super) fn connect_in_background(text: &str) -> Box<dyn Socket> {
    let ((sender, result), text) = (mpsc::channel(), text.to_owned());
    std::thread::spawn(move || _ = sender.send(open(&text)));
    Box::new(Awaited::new(move || result.try_recv().ok().map(|it| Ok((it?, None))).transpose()))
}

/// The invitation may stand anywhere in the text.
pub(in crate::app) fn connect(text: &str) -> Result<Box<dyn Socket>, String> {
    Ok(Box::new(open(text)?))
}

fn open(text: &str) -> Result<Connection, String> {
    let not_one = || {
        format!("{} is not an invitation; one looks like ws://ADDRESS:PORT/SECRET", quoted(text))
    };
    let uri: Uri = find_invitation(text).and_then(|it| it.parse().ok()).ok_or_else(not_one)?;
    let (host, port) = uri.host().zip(uri.port_u16()).ok_or_else(not_one)?;
    let place = format!("{host}:{port}");
    let cannot_reach = |error: io::Error| format!("cannot reach {place}: {}", cause(&error));
    let stream = dial(&place).and_then(Rationed::new).map_err(cannot_reach)?;
    let (socket, _) = tungstenite::client::client_with_config(uri, stream, Some(limits()))
        .map_err(|error| match error {
            HandshakeError::Failure(Error::Http(answer))
                if answer.status() == StatusCode::FORBIDDEN =>
            {
                format!("{place} refused the invitation: its secret is wrong")
            }
            HandshakeError::Interrupted(_) => format!("{place} does not answer"),
            HandshakeError::Failure(_) => format!("{place} is not waiting for a guest"),
        })?;
    socket.get_ref().stream.set_nonblocking(true).map_err(cannot_reach)?;
    Ok(Connection::new(socket))
}

fn dial(place: &str) -> io::Result<TcpStream> {
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for address in place.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
    }
    let stream = stream?;
    stream.set_read_timeout(Some(PATIENCE))?;
    Ok(stream)
}
