//! The networks that `make tune` wrote.

use std::sync::LazyLock;

use super::aim::Aim;
use super::network::Network;

type Trained = LazyLock<Network>;

static ATTACK: Trained = Trained::new(|| built_in(include_bytes!("weights/attack.bin")));
static DIG: Trained = Trained::new(|| built_in(include_bytes!("weights/dig.bin")));
static SPRINT: Trained = Trained::new(|| built_in(include_bytes!("weights/sprint.bin")));

fn built_in(file: &[u8]) -> Network {
    Network::from_bytes(file).expect("the tests play with each built-in network")
}

pub(super) fn network(aim: Aim) -> &'static Network {
    match aim {
        Aim::Attack => &ATTACK,
        Aim::Dig => &DIG,
        Aim::Sprint => &SPRINT,
    }
}
