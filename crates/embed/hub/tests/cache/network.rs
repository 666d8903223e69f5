//! Busy servers, broken connections and long listings.

use std::iter::repeat_n;
use std::net::{TcpListener, TcpStream};
use std::sync::Mutex;

use crate::mock::Answer::{Cut, CutUnannounced, HangUp, IgnoreRange, Status, With};
use crate::mock::{NAME, listing, main_branch, page, redirect, status, tree};
use crate::setup::*;

#[test]
fn every_request_is_tried_again_after_longer_and_longer_pauses() {
    for path in [main_branch(), tree(), page(CONFIG.path), page(SAFETENSORS)] {
        let setup = start();
        setup.hub.plan(&path, [status(500), HangUp, status(429), status(408), status(503), status(520)]);
        fetch_whole(&setup.cache);
        assert_eq!(setup.take_pauses(), [1, 2, 4, 8, 8, 8], "{path}");
    }
    let setup = start();
    setup.hub.plan(&tree(), [Cut(20), CutUnannounced(20)]);
    fetch_whole(&setup.cache);
    assert_eq!(setup.take_pauses(), [1, 2]);
}

#[test]
fn tries_come_to_an_end() {
    let setup = start();
    for (answer, cause, pauses) in [
        (status(503), "(HTTP 503), in 7 tries", 6),
        (Cut(0), "broke off", 6),
        (status(404), "does not exist", 0),
        (status(400), "HTTP 400", 0),
        (Status(429, "Retry-After: 3600\r\n".into()), "a wait of 60 minutes", 0),
        (redirect(&page(SAFETENSORS)), "redirects do not end", 0),
    ] {
        setup.hub.plan(&page(SAFETENSORS), repeat_n(answer, 50));
        let message = fetch(&setup.cache, NAME).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert_eq!(setup.take_pauses().len(), pauses, "{message}");
    }
}

#[test]
fn a_machine_that_reaches_no_server_says_so_soon() {
    let setup = start();
    // The calling end of a connection holds a port on which nothing listens.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let caller = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = caller.local_addr().unwrap();
    let message =
        fetch(&setup.cache.clone().endpoint(&format!("http://user:secret@{closed}")), NAME).unwrap_err();
    assert!(message.contains(&closed.to_string()) && !message.contains("secret"), "{message}");
    assert_eq!(setup.take_pauses(), [1, 2]);
}

#[test]
fn the_servers_own_wait_is_kept_and_shown() {
    for (head, seconds) in [
        ("Retry-After: 17", 17),
        ("Date: Fri, 01 Jan 2027 10:00:00 GMT\r\nRetry-After: Fri, 01 Jan 2027 10:01:30 GMT", 90),
        ("RateLimit: \"api\";r=0;t=55", 55),
        ("RateLimit: \"api\";r=9;t=55", 1),
        ("Retry-After: soon", 1),
    ] {
        let setup = start();
        let shown = Mutex::new(Vec::new());
        setup.hub.plan(&main_branch(), [Status(429, format!("{head}\r\n"))]);
        setup.cache.model(NAME, None, &|what, _, _| shown.lock().unwrap().push(what.to_owned())).unwrap();
        assert_eq!(setup.take_pauses(), [seconds]);
        assert_eq!(shown.lock().unwrap()[0], format!("{NAME} (next try in {seconds} s)"));
    }
}

#[test]
fn a_download_goes_on_where_it_broke_for_as_long_as_it_gets_further() {
    for cut in [Cut(1000), CutUnannounced(1000)] {
        let setup = start();
        setup.hub.plan(&page(SAFETENSORS), repeat_n(cut, 20));
        fetch_whole(&setup.cache);
        let starts: Vec<usize> = (0..=20).map(|cuts| cuts * 1000).collect();
        assert_eq!(setup.hub.take_starts(&page(SAFETENSORS)), starts);
        assert_eq!(setup.take_pauses(), [1; 20]);
    }
}

#[test]
fn a_server_that_will_not_resume_gives_the_whole_file() {
    for (answer, starts) in [(IgnoreRange, &[0, 1000][..]), (status(416), &[0, 1000, 0])] {
        let setup = start();
        setup.hub.plan(&page(SAFETENSORS), [Cut(1000), answer]);
        fetch_whole(&setup.cache);
        assert_eq!(setup.hub.take_starts(&page(SAFETENSORS)), starts);
    }
}

#[test]
fn the_next_process_goes_on_from_what_is_there_unless_that_is_damaged() {
    for (left, starts) in [
        (&WEIGHTS[..5000], &[5000][..]),
        (&WEIGHTS[..], &[]),
        (&[9; 5000], &[5000, 0]),
        (&[&WEIGHTS[..], b"more"].concat(), &[0]),
    ] {
        let setup = start();
        setup.hub.plan(&page(SAFETENSORS), [Cut(5000), status(400)]);
        fetch(&setup.cache, NAME).unwrap_err();
        let (partial, _) =
            contents(setup.root.path()).into_iter().find(|(_, bytes)| *bytes == WEIGHTS[..5000]).unwrap();
        overwrite(&partial, left);
        setup.hub.take();
        fetch_whole(&setup.with(&[]));
        assert_eq!(setup.hub.take_starts(&page(SAFETENSORS)), starts);
        assert!(!has_leftovers(&setup.cache));
    }
}

#[test]
fn a_listing_is_read_to_its_last_page() {
    let setup = start();
    let pages = [(tree(), CONFIG), ("/more?cursor=a,b".into(), TOKENIZER), ("/last".into(), weights())];
    setup.hub.pages.lock().unwrap().extend(pages.map(|(path, file)| (path, listing(&[file]))));
    setup.hub.plan(&tree(), [With(format!("Link: <{}/more?cursor=a,b>; rel=\"next\"\r\n", setup.hub.url))]);
    let links = "Link: </first>; rel=\"prev\", <last>; title=\"more\"; rel=next, </none>; rel=\"last\"\r\n";
    setup.hub.plan("/more?cursor=a,b", [status(502), With(links.into())]);
    fetch_whole(&setup.cache);

    let setup = start();
    setup.hub.plan(&tree(), repeat_n(With(format!("Link: <{}>; rel=\"next\"\r\n", tree())), 200));
    assert!(fetch(&setup.cache, NAME).unwrap_err().contains("pages do not end"));
}
