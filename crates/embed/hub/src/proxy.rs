//! The proxy for an address, by the variables that curl and pip read.
//!
//! ureq's own reading lets `ALL_PROXY` win, ignores the address's scheme, and knows no ports or ranges.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::Proxy;
use url::Url;

use crate::variables::Variables;

pub(crate) fn for_url(url: &Url, variables: &Variables) -> Result<Option<Proxy>, String> {
    let exempt = variables.text(&["no_proxy", "NO_PROXY"]).unwrap_or_default().to_lowercase();
    if exempt.split([',', ' ']).any(|entry| covers(entry, url)) {
        return Ok(None);
    }
    let for_scheme =
        if url.scheme() == "https" { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy", "HTTP_PROXY"] };
    for name in for_scheme.into_iter().chain(["all_proxy", "ALL_PROXY"]) {
        if let Some(value) = variables.text(&[name]) {
            // The message leaves out the value, which can hold a password.
            return Proxy::new(value).map(Some).map_err(|_| format!("{name} is not the address of a proxy"));
        }
    }
    Ok(None)
}

/// Whether an entry of `no_proxy` covers an address. An entry is `*`, a range of addresses, or an address or a domain with or without a port.
fn covers(entry: &str, url: &Url) -> bool {
    if entry == "*" {
        return true;
    }
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']', '.']);
    let port = url.port_or_known_default().unwrap_or_default();
    let without_port = entry.strip_suffix(&format!(":{port}")).unwrap_or(entry).trim_matches(['[', ']']);
    if let Ok(address) = host.parse::<IpAddr>() {
        let is_in_range = entry.parse::<IpNet>().is_ok_and(|range| range.contains(&address));
        return without_port.parse() == Ok(address) || is_in_range;
    }
    let domain = without_port.trim_start_matches('*').trim_matches('.');
    host.strip_suffix(domain).is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(url: &str, variables: &[(&str, &str)]) -> Result<Option<String>, String> {
        let variables = Variables::new(variables.iter().copied());
        Ok(for_url(&url.parse().unwrap(), &variables)?.map(|proxy| proxy.host().into()))
    }

    #[test]
    fn the_schemes_own_variable_wins_and_lower_case_wins() {
        for (url, [lower_case, upper_case], other) in [
            ("https://hub.test", ["https_proxy", "HTTPS_PROXY"], "http_proxy"),
            ("http://hub.test", ["http_proxy", "HTTP_PROXY"], "https_proxy"),
        ] {
            let mut set = vec![(other, "other")];
            assert_eq!(chosen(url, &set), Ok(None));
            for (name, value, host) in [
                ("ALL_PROXY", "socks5h://a", "a"),
                ("all_proxy", "b:3128", "b"),
                (upper_case, "http://user:p%40ss@c:8080/", "c"),
                (lower_case, "https://d", "d"),
            ] {
                set.push((name, value));
                assert_eq!(chosen(url, &set), Ok(Some(host.into())));
            }
        }
        assert_eq!(
            chosen("https://hub.test", &[("https_proxy", ""), ("all_proxy", "a")]),
            Ok(Some("a".into()))
        );
    }

    #[test]
    fn a_bad_proxy_is_named_and_not_bypassed() {
        let message = chosen("https://hub.test", &[("https_proxy", "ftp://user:secret@a")]).unwrap_err();
        assert!(message.contains("https_proxy"));
        assert!(!message.contains("secret"));
    }

    #[test]
    fn no_proxy_takes_domains_ports_addresses_and_ranges() {
        for (host, exempting, not_exempting) in [
            (
                "hub.test",
                &["*", "hub.test", ".hub.test", "HUB.test.", "a, test", "hub.test:443"][..],
                &["", ",", "ub.test", "cdn.hub.test", "hub.test:80"][..],
            ),
            ("cdn.hub.test:8443", &["hub.test", "*.hub.test", ".hub.test:8443"], &["cdn", "hub.test:443"]),
            (
                "127.0.0.2",
                &["127.0.0.2", "127.0.0.0/8", "127.0.0.2:443"],
                &["0.0.2", "127.0.0.0/31", "localhost"],
            ),
            ("[::1]", &["::1", "[::1]:443", "::/120"], &["::2", "127.0.0.0/8"]),
        ] {
            for name in ["no_proxy", "NO_PROXY"] {
                let is_direct = |list: &&str| {
                    chosen(&format!("https://{host}/file"), &[("all_proxy", "a"), (name, list)]) == Ok(None)
                };
                assert_eq!(exempting.iter().find(|list| !is_direct(list)), None, "{host}");
                assert_eq!(not_exempting.iter().find(|list| is_direct(list)), None, "{host}");
            }
        }
    }
}
