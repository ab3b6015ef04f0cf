//! The networks that `make tune` wrote.

use std::sync::LazyLock;

use super::aim::Aim;
use super::network::Network;
use crate::engine::Rulebook;

macro_rules! built_in {
    ($file:literal) => {{
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!($file)).expect("the tests play with each network")
        });
        &NETWORK
    }};
}

/// Returns the network that judges people's matches. It is trained to play as a good player might.
pub(crate) fn coach_network() -> &'static Network {
    built_in!("weights/coach.bin")
}

/// Rules under which every piece can spin have networks of their own, where attack is the aim.
pub(crate) fn network(aim: Aim, rulebook: &Rulebook) -> &'static Network {
    match (aim, rulebook.has_all_spins()) {
        (Aim::Attack, false) => built_in!("weights/attack.bin"),
        (Aim::Attack, true) => built_in!("weights/league-attack.bin"),
        (Aim::Versus, false) => built_in!("weights/versus.bin"),
        (Aim::Versus, true) => built_in!("weights/league-versus.bin"),
        (Aim::Dig, _) => built_in!("weights/dig.bin"),
        (Aim::Sprint, _) => built_in!("weights/sprint.bin"),
    }
}
