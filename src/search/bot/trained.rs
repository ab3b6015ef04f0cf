//! The networks that `make tune` wrote.

use std::sync::LazyLock;

use super::aim::Aim;
use super::network::Network;

type Trained = LazyLock<Network>;

static ATTACK: Trained =
    Trained::new(|| built_in(Aim::Attack, include_bytes!("weights/attack.bin")));
static DIG: Trained = Trained::new(|| built_in(Aim::Dig, include_bytes!("weights/dig.bin")));
static SPRINT: Trained =
    Trained::new(|| built_in(Aim::Sprint, include_bytes!("weights/sprint.bin")));
static VERSUS: Trained =
    Trained::new(|| built_in(Aim::Versus, include_bytes!("weights/versus.bin")));

fn built_in(aim: Aim, file: &[u8]) -> Network {
    Network::from_bytes(aim, file).expect("the tests play with each built-in network")
}

pub(in crate::search) fn network(aim: Aim) -> &'static Network {
    match aim {
        Aim::Attack => &ATTACK,
        Aim::Dig => &DIG,
        Aim::Sprint => &SPRINT,
        Aim::Versus => &VERSUS,
    }
}
