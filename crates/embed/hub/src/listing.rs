//! Asking the hub for a model's commit and files.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::HeaderMap;
use url::Url;

use crate::cache::{Cache, Progress};
use crate::checkpoint::{self, CONFIG};
use crate::checksum::{Checksum, Expected};
use crate::error::Error;
use crate::names;
use crate::retry::{Failure, retry};

/// The hub lists 1,000 files on a page. Only pages that lead in a circle go on longer than this.
const MOST_PAGES: usize = 100;

/// The hub, as it is asked about one model.
pub(crate) struct Remote<'a> {
    pub cache: &'a Cache,
    pub name: &'a str,
    pub progress: Progress<'a>,
}

impl Remote<'_> {
    /// The commit that a branch or tag points to.
    pub fn commit(&self, revision: &str) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Info {
            sha: String,
        }
        let Info { sha } = self.pages(&format!("api/models/{}/revision/{revision}", self.name))?.remove(0);
        if names::is_commit(&sha) { Ok(sha) } else { Err(Error::BadRevision(sha)) }
    }

    /// The files of a commit that are needed.
    pub fn files(&self, commit: &str) -> Result<Vec<Expected>, Error> {
        #[derive(Deserialize)]
        struct Entry {
            path: String,
            size: u64,
            oid: String,
            lfs: Option<LargeFile>,
        }
        #[derive(Deserialize)]
        struct LargeFile {
            oid: String,
        }
        let name = self.name;
        let pages: Vec<Vec<Entry>> =
            self.pages(&format!("api/models/{name}/tree/{commit}?recursive=true"))?;
        let expected = |Entry { path, size, oid, lfs }| {
            let checksum = lfs.map_or(Checksum::GitBlob(oid), |large| Checksum::Sha256(large.oid));
            Expected { path, size, checksum }
        };
        let config = || Ok(self.pages(&format!("{name}/resolve/{commit}/{CONFIG}"))?.remove(0));
        checkpoint::needed(name, pages.into_iter().flatten().map(expected).collect(), config)
    }

    /// Waits before another try, and shows why nothing moves.
    pub fn pause(&self, pause: Duration) {
        (self.progress)(&format!("{} (next try in {} s)", self.name, pause.as_secs()), 0, None);
        (self.cache.sleep)(pause);
    }

    /// A page of JSON, and each one that follows it.
    fn pages<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>, Error> {
        let failed = |cause| Error::Lookup {
            name: self.name.into(),
            url: format!("{}/{path}", self.cache.shown_endpoint()),
            cause,
        };
        let mut url = self.cache.url(path).map_err(failed)?;
        let mut pages = Vec::new();
        while pages.len() < MOST_PAGES {
            let (page, next) = retry(|pause| self.pause(pause), || self.page(&url)).map_err(failed)?;
            pages.push(page);
            let Some(next) = next else { return Ok(pages) };
            url = next;
        }
        Err(failed("its pages do not end".into()))
    }

    /// One page, and the address of the next.
    fn page<T: DeserializeOwned>(&self, url: &Url) -> Result<(T, Option<Url>), Failure> {
        let mut response = self.cache.get(url, 0)?;
        let broke = |error: &dyn std::fmt::Display| Failure::Broken {
            cause: format!("the answer broke off ({error})"),
            bytes_at_hand: 0,
        };
        let json = response.body_mut().read_to_vec().map_err(|error| broke(&error))?;
        let page = match serde_json::from_slice(&json) {
            Ok(page) => page,
            Err(error) if error.is_eof() => return Err(broke(&error)),
            Err(_) => return Err(Failure::Final("the answer is not the hub's".into())),
        };
        let Some(link) = next_link(response.headers()) else { return Ok((page, None)) };
        let next = url.join(link).map_err(|_| Failure::Final("its next page has no valid address".into()))?;
        Ok((page, Some(next)))
    }
}

/// The address in `Link: <address>; rel="next"`, among any other links.
fn next_link(headers: &HeaderMap) -> Option<&str> {
    for value in headers.get_all("link") {
        let Ok(value) = value.to_str() else { continue };
        for link in value.split('<') {
            if let Some((address, parameters)) = link.split_once('>')
                && parameters.split(';').any(is_rel_next)
            {
                return Some(address);
            }
        }
    }
    None
}

fn is_rel_next(parameter: &str) -> bool {
    let Some((key, relations)) = parameter.split_once('=') else { return false };
    key.trim().eq_ignore_ascii_case("rel")
        && relations.split(['"', ' ', ',']).any(|relation| relation.eq_ignore_ascii_case("next"))
}
