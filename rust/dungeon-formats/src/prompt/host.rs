//! Where Ollama is, from an address as people write it in `OLLAMA_HOST`.

use std::net::Ipv6Addr;

const DEFAULT_PORT: u16 = 11434;

/// The URL without a final slash. An empty address is this machine.
pub(super) fn base_url(address: &str) -> Result<String, String> {
    let address = address.trim().trim_matches(['"', '\'']).trim();
    let refusal = || {
        format!("the host {address:?} is not a plain HTTP address such as 127.0.0.1:{DEFAULT_PORT}")
    };
    let (rest, default_port) = match address.split_once("://") {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => (rest, 80),
        Some(_) => return Err(refusal()),
        None => (address, DEFAULT_PORT),
    };
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let is_bare_ipv6 = authority.trim_matches(['[', ']']).parse::<Ipv6Addr>().is_ok();
    let (host, port) = match authority.rsplit_once(':').filter(|_| !is_bare_ipv6) {
        Some((host, port)) => (host, port.parse().map_err(|_| refusal())?),
        None => (authority, default_port),
    };
    let is_plain =
        |text: &str| text.chars().all(|it| it.is_ascii_alphanumeric() || "-._/".contains(it));
    // A server listens on 0.0.0.0 or ::, but a client cannot call those.
    let host = match host.trim_matches(['[', ']']).parse::<Ipv6Addr>() {
        Ok(Ipv6Addr::UNSPECIFIED) => "[::1]".into(),
        Ok(ip) => format!("[{ip}]"),
        Err(_) if host.is_empty() || host == "0.0.0.0" => "127.0.0.1".into(),
        Err(_) if is_plain(host) => host.to_owned(),
        Err(_) => return Err(refusal()),
    };
    is_plain(path)
        .then(|| format!("http://{host}:{port}{}", path.trim_end_matches('/')))
        .ok_or_else(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_ollama_reads_them() {
        for (address, expected) in [
            ("", "127.0.0.1:11434"),
            (" \"box:80\" ", "box:80"),
            (":9", "127.0.0.1:9"),
            ("0.0.0.0", "127.0.0.1:11434"),
            ("::", "[::1]:11434"),
            ("[::1]:5", "[::1]:5"),
            ("[::1]", "[::1]:11434"),
            ("http://box/ollama/", "box:80/ollama"),
        ] {
            assert_eq!(base_url(address), Ok(format!("http://{expected}")));
        }
        for address in ["https://box", "box:port", "a b", "box/a\r\nb", "me@box"] {
            assert!(base_url(address).is_err(), "{address}");
        }
    }
}
