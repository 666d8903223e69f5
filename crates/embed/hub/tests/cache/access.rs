//! Who gets the token, and which way a request goes.

use std::collections::BTreeSet;

use crate::mock::Answer::{Cut, With};
use crate::mock::{Hub, NAME, main_branch, page, redirect, status, tree};
use crate::setup::*;

/// The distinct values of a header in the requests since the last call; an empty one where it was absent.
fn sent(hub: &Hub, header: &str) -> Vec<String> {
    let values = hub.take().into_iter().map(|mut request| request.headers.remove(header).unwrap_or_default());
    values.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn the_token_is_found_where_huggingface_hub_finds_it() {
    let home = tempfile::tempdir().unwrap();
    for file in [".cache/huggingface/token", "xdg/huggingface/token", "hf/token", "file"] {
        put(&home.path().join(file), format!("{file}\r\n").as_bytes());
    }
    let mut variables = Vec::new();
    for (variable, header) in [
        (("HF_TOKEN", ""), ""),
        (
            (if cfg!(windows) { "USERPROFILE" } else { "HOME" }, home.path().to_str().unwrap()),
            "Bearer .cache/huggingface/token",
        ),
        (("XDG_CACHE_HOME", "~/xdg"), "Bearer xdg/huggingface/token"),
        (("HF_HOME", "~/hf"), "Bearer hf/token"),
        (("HF_TOKEN_PATH", "~/file"), "Bearer file"),
        (("HUGGING_FACE_HUB_TOKEN", "old"), "Bearer old"),
        (("HF_TOKEN", " new\n"), "Bearer new"),
        (("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1"), ""),
    ] {
        let setup = start();
        variables.push(variable);
        fetch_whole(&setup.with(&variables));
        assert_eq!(sent(&setup.hub, "authorization"), [header], "{variable:?}");
    }
}

#[test]
fn no_other_server_gets_the_token() {
    let setup = start();
    let other = Hub::serve(&[weights()]);
    other.pages.lock().unwrap().insert("/more".into(), b"[]".into());
    setup.hub.plan(&tree(), [With(format!("Link: <{}/more>; rel=\"next\"\r\n", other.url))]);
    setup.hub.plan(&main_branch(), [redirect("../revision/main")]);
    let elsewhere = redirect(&format!("{}/first", other.url));
    setup.hub.plan(&page(SAFETENSORS), [elsewhere.clone(), elsewhere]);
    other.plan("/first", [redirect(&page(SAFETENSORS)), redirect(&page(SAFETENSORS))]);
    other.plan(&page(SAFETENSORS), [Cut(1000)]);
    fetch_whole(&setup.with(&[("HF_TOKEN", "secret")]));
    assert_eq!(sent(&setup.hub, "authorization"), ["Bearer secret"]);
    let requests = other.take();
    assert_eq!(requests.len(), 5);
    assert!(requests.iter().all(|request| !request.headers.contains_key("authorization")));
    assert_eq!(requests[4].headers["range"], "bytes=1000-");
}

#[test]
fn a_refused_token_does_not_shut_out_public_models_and_is_never_shown() {
    let setup = start();
    let cache = setup.with(&[("HF_TOKEN", "secret")]);
    setup.hub.plan(&main_branch(), [status(401), status(401)]);
    let message = fetch(&cache, NAME).unwrap_err();
    assert!(message.contains("token does not open it"));
    assert!(!format!("{message}{cache:?}").contains("secret"));
    assert_eq!(sent(&setup.hub, "authorization"), ["", "Bearer secret"]);

    setup.hub.plan(&main_branch(), [status(401)]);
    assert!(fetch(&setup.cache, NAME).unwrap_err().contains("needs HF_TOKEN"));
    setup.hub.plan(&main_branch(), [status(401)]);
    fetch_whole(&cache);
}

#[test]
fn a_mirrors_own_password_is_sent_in_place_of_the_token() {
    let setup = start();
    let mirror = setup.hub.url.replace("//", "//user:pass@");
    fetch_whole(&setup.with(&[("HF_ENDPOINT", &mirror), ("HF_TOKEN", "secret")]));
    assert_eq!(sent(&setup.hub, "authorization"), ["Basic dXNlcjpwYXNz"]);
}

#[test]
fn each_address_of_a_redirect_takes_its_own_way() {
    let setup = start();
    let store = Hub::serve(&[]);
    let proxy = Hub::serve(&[weights()]);
    let address = format!("{}{}", store.url, page(SAFETENSORS));
    setup.hub.plan(&page(SAFETENSORS), [redirect(&address)]);
    fetch_whole(&setup.with(&[
        ("http_proxy", &proxy.url.replace("//", "//user:pass@")),
        ("ALL_PROXY", &store.url),
        ("no_proxy", &setup.hub.url.replace("http://", "localhost, ")),
    ]));
    let requests = proxy.take();
    assert_eq!(requests.len(), 1);
    assert_eq!(requests[0].target, address);
    assert_eq!(requests[0].headers["proxy-authorization"], "Basic dXNlcjpwYXNz");
    assert_eq!(sent(&setup.hub, "proxy-authorization"), [""]);
    assert!(store.take().is_empty());
}

#[test]
fn a_secure_address_is_tunnelled_and_the_proxy_sees_no_token() {
    let setup = start();
    let proxy = Hub::serve(&[]);
    let secure = setup.hub.url.replace("http", "https");
    let cache = setup.with(&[("HF_ENDPOINT", &secure), ("HTTPS_PROXY", &proxy.url), ("HF_TOKEN", "secret")]);
    assert!(fetch(&cache, NAME).unwrap_err().contains(&proxy.url.replace("http://", "through the proxy ")));
    let first = proxy.take().remove(0);
    assert_eq!(format!("https://{}", first.target), secure);
    assert!(!first.headers.contains_key("authorization"));
    assert!(setup.hub.take().is_empty());
}
