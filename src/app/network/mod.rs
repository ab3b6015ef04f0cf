//! Matches between two machines, over WebSocket. Once connected, nothing here waits.

mod adapters;
mod connection;
mod guest;
mod host;

use std::net::SocketAddr;

pub(super) use guest::connect;
pub(super) use host::listen;

use crate::ui::NetworkAccess;
use crate::versus::Socket;

/// The port is fixed, so that a router can be set to pass it on.
pub(crate) const DEFAULT_ADDRESS: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::UNSPECIFIED), 7407);

pub(crate) struct ThisMachine;

impl NetworkAccess for ThisMachine {
    fn host(&self) -> Result<(String, Box<dyn Socket>), String> {
        listen(DEFAULT_ADDRESS)
    }

    fn join(&self, invitation: &str) -> Box<dyn Socket> {
        guest::connect_in_background(invitation)
    }
}
