//! Choosing the address for an invitation from this machine's network adapters. Nothing is sent.

use std::net::{IpAddr, Ipv4Addr};

/// How the names of adapters start that lead only to this machine's containers and virtual machines.
const HOST_ONLY_NAMES: [&str; 15] = [
    "docker",
    "br-",
    "podman",
    "cni",
    "flannel",
    "lxcbr",
    "lxdbr",
    "incusbr",
    "virbr",
    "vboxnet",
    "virtualbox",
    "vmnet",
    "vmware",
    "vethernet (default",
    "vethernet (wsl",
];
/// How the hardware addresses of VirtualBox's and VMware's host-only adapters start. Windows may
/// call such an adapter just `Ethernet 2`.
const HOST_ONLY_MACS: [&[u8]; 2] = [&[0x0a, 0x00, 0x27], &[0x00, 0x50, 0x56, 0xc0]];
/// How the names of VPNs and other virtual adapters start that may lead to another machine.
const VIRTUAL_NAMES: [&str; 12] = [
    "tun",
    "tap",
    "utun",
    "wg",
    "wireguard",
    "openvpn",
    "tailscale",
    "zt",
    "zerotier",
    "ham",
    "veth",
    "bridge",
];

/// One address of a network adapter.
pub(super) struct Adapter {
    name: String,
    address: IpAddr,
    mac: Option<[u8; 6]>,
    is_up: bool,
    is_point_to_point: bool,
}

impl Adapter {
    pub fn all() -> Vec<Self> {
        let adapter = |interface: if_addrs::Interface| Self {
            address: interface.ip(),
            mac: interface.mac_addr().map(|mac| mac.octets()),
            is_up: interface.is_oper_up(),
            is_point_to_point: interface.is_p2p(),
            name: interface.name,
        };
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(adapter).collect()
    }

    fn leads_to_other_machines(&self) -> bool {
        let is_link_local = match self.address {
            IpAddr::V4(address) => address.is_link_local(),
            IpAddr::V6(address) => address.is_unicast_link_local(),
        };
        let is_host_only = self.name_starts_with(&HOST_ONLY_NAMES)
            || self.mac.is_some_and(|mac| HOST_ONLY_MACS.iter().any(|it| mac.starts_with(it)));
        self.is_up && !self.address.is_loopback() && !is_link_local && !is_host_only
    }

    fn is_virtual(&self) -> bool {
        self.is_point_to_point || self.name_starts_with(&VIRTUAL_NAMES)
    }

    fn name_starts_with(&self, prefixes: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    }
}

/// Returns the address at which a friend is likeliest to reach a host that listens on `wildcard`,
/// which is `0.0.0.0` or `::`. With no way to another machine, that is the loopback address.
pub(super) fn reachable_address(adapters: &[Adapter], wildcard: IpAddr) -> IpAddr {
    // On most systems, a socket on `::` takes IPv4 callers too.
    let is_listened_on = |adapter: &Adapter| adapter.address.is_ipv4() || wildcard.is_ipv6();
    let usable = adapters.iter().filter(|it| it.leads_to_other_machines() && is_listened_on(it));
    let best = usable.min_by_key(|adapter| {
        let is_another_family = adapter.address.is_ipv6() != wildcard.is_ipv6();
        // Home networks mostly use 192.168, and virtual ones the other private ranges.
        let is_a_home_network =
            matches!(adapter.address, IpAddr::V4(it) if it.octets().starts_with(&[192, 168]));
        (adapter.is_virtual(), is_another_family, !is_a_home_network)
    });
    best.map_or(Ipv4Addr::LOCALHOST.into(), |adapter| adapter.address)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn up(name: &str, address: &str) -> Adapter {
        let (name, address) = (name.to_owned(), address.parse().unwrap());
        Adapter { name, address, mac: None, is_up: true, is_point_to_point: false }
    }

    fn chosen(adapters: &[Adapter]) -> String {
        reachable_address(adapters, Ipv4Addr::UNSPECIFIED.into()).to_string()
    }

    #[test]
    fn an_adapter_that_leads_nowhere_is_never_named() {
        for useless in [
            up("lo", "127.0.0.2"),
            up("eth1", "169.254.3.4"),
            up("eth1", "2001:db8::1"),
            up("docker0", "172.17.0.1"),
            up("br-3f2a9c1d7e55", "192.168.16.1"),
            up("virbr0", "192.168.122.1"),
            up("VMware Network Adapter VMnet8", "192.168.80.1"),
            up("vEthernet (WSL (Hyper-V firewall))", "192.168.160.1"),
            Adapter { mac: Some([0x0a, 0, 0x27, 0, 0, 9]), ..up("Ethernet 2", "192.168.56.1") },
            Adapter { is_up: false, ..up("eth0", "192.168.1.5") },
        ] {
            let adapters = [useless, up("wlan0", "10.0.0.7")];
            assert_eq!(chosen(&adapters), "10.0.0.7", "{}", adapters[0].name);
            assert_eq!(chosen(&adapters[..1]), "127.0.0.1", "{}", adapters[0].name);
        }
    }

    #[test]
    fn a_vpn_or_a_bridge_is_named_only_if_there_is_nothing_else() {
        for adapter in [
            up("tailscale0", "192.168.9.9"),
            up("bridge100", "192.168.9.9"),
            up("vEthernet (External)", "192.168.9.9"),
            Adapter { is_point_to_point: true, ..up("office", "192.168.9.9") },
        ] {
            let adapters = [adapter, up("en0", "10.0.0.7")];
            assert_eq!([chosen(&adapters), chosen(&adapters[..1])], ["10.0.0.7", "192.168.9.9"]);
        }
    }

    #[test]
    fn a_home_network_comes_first_and_an_ipv6_host_gets_an_ipv6_address() {
        let adapters = [
            up("eth0", "10.0.0.7"),
            up("wlan0", "fe80::1"),
            up("wlan0", "192.168.1.5"),
            up("wlan0", "2001:db8::5"),
        ];
        assert_eq!(chosen(&adapters), "192.168.1.5");
        assert_eq!(reachable_address(&adapters, "::".parse().unwrap()).to_string(), "2001:db8::5");
    }
}
