//! Listening until a guest who has the secret says something.

use std::collections::VecDeque;
use std::net::{SocketAddr, TcpListener};

use tungstenite::handshake::MidHandshake;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response, ServerHandshake};
use tungstenite::http::StatusCode;
use tungstenite::{HandshakeError, WebSocket};

use super::adapters::{Adapter, reachable_address};
use super::connection::{Arrival, Awaited, Connection, Ending, Rationed, limits, receive};
use crate::home::problem::cause;
use crate::versus::Socket;

/// These letters cannot be mistaken for one another when read out or typed. Sixteen of them hold 80 bits.
const SECRET_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const SECRET_LEN: usize = 16;
/// Past this many callers, the one that has waited longest is cut off, so a crowd keeps nobody out.
const MOST_CALLERS: usize = 64;
const CALLERS_A_LOOK: usize = 16;

type Handshake = ServerHandshake<Rationed, Secret>;

#[derive(Clone)]
struct Secret(String);

impl Callback for Secret {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        if request.uri().path().trim_matches('/') == self.0 {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}

struct Door {
    listener: TcpListener,
    secret: Secret,
    /// Callers who have not shown the secret yet, the oldest first.
    strangers: VecDeque<MidHandshake<Handshake>>,
    /// Callers who have shown it, but have said nothing since.
    admitted: VecDeque<WebSocket<Rationed>>,
}

/// Returns the invitation, and the socket on which the guest will be heard.
pub(in crate::app) fn listen(address: SocketAddr) -> Result<(String, Box<dyn Socket>), String> {
    let refused = |error: std::io::Error| format!("cannot listen on {address}: {}", cause(&error));
    let listener = TcpListener::bind(address).map_err(refused)?;
    listener.set_nonblocking(true).map_err(refused)?;
    let mut reached_at = listener.local_addr().map_err(refused)?;
    if reached_at.ip().is_unspecified() {
        reached_at.set_ip(reachable_address(&Adapter::all(), address.ip()));
    }
    let letter = |_| char::from(SECRET_LETTERS[rand::random_range(..SECRET_LETTERS.len())]);
    let secret = Secret((0..SECRET_LEN).map(letter).collect());
    let invitation = format!("ws://{reached_at}/{}", secret.0);
    let mut door = Door { listener, secret, strangers: VecDeque::new(), admitted: VecDeque::new() };
    Ok((invitation, Box::new(Awaited::new(move || door.look()))))
}

impl Door {
    fn look(&mut self) -> Result<Option<Arrival>, String> {
        let mut handshakes: Vec<_> =
            self.strangers.drain(..).map(MidHandshake::handshake).collect();
        for stream in self.listener.incoming().take(CALLERS_A_LOOK).map_while(Result::ok) {
            if let Ok(stream) = stream.set_nonblocking(true).and_then(|()| Rationed::new(stream)) {
                let (secret, limits) = (self.secret.clone(), Some(limits()));
                handshakes.push(tungstenite::accept_hdr_with_config(stream, secret, limits));
            }
        }
        for handshake in handshakes {
            match handshake {
                Ok(socket) => self.admitted.push_back(socket),
                Err(HandshakeError::Interrupted(unfinished)) => {
                    self.strangers.push_back(unfinished)
                }
                Err(HandshakeError::Failure(_)) => {}
            }
        }
        self.strangers.drain(..self.strangers.len().saturating_sub(MOST_CALLERS));
        self.admitted.drain(..self.admitted.len().saturating_sub(MOST_CALLERS));
        self.first_to_speak()
    }

    fn first_to_speak(&mut self) -> Result<Option<Arrival>, String> {
        for mut socket in std::mem::take(&mut self.admitted) {
            match receive(&mut socket) {
                Ok(Some(first)) if !first.is_empty() => {
                    return Ok(Some((Connection::new(socket), Some(first))));
                }
                Ok(_) => self.admitted.push_back(socket),
                Err(Ending::Gone(_)) => {}
                Err(Ending::Nonsense(why)) => return Err(why),
            }
        }
        Ok(None)
    }
}
