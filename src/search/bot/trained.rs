//! The networks that `make tune` wrote.

use std::sync::LazyLock;

use super::aim::Aim;
use super::network::Network;

type Trained = LazyLock<Network>;

static ATTACK: Trained = Trained::new(|| Network::from_bytes(include_bytes!("weights/attack.bin")));
static DIG: Trained = Trained::new(|| Network::from_bytes(include_bytes!("weights/dig.bin")));
static SPRINT: Trained = Trained::new(|| Network::from_bytes(include_bytes!("weights/sprint.bin")));

pub(super) fn network(aim: Aim) -> &'static Network {
    match aim {
        Aim::Attack => &ATTACK,
        Aim::Dig => &DIG,
        Aim::Sprint => &SPRINT,
    }
}
