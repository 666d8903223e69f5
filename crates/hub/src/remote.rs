//! Requests to the Hugging Face hub.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::tls::{RootCerts, TlsConfig};

use crate::checksum::{Checksum, Expected, read_sha256};
use crate::{Cache, Error, Progress, names};

impl Cache {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which public files do not need")]
    fn get(&self, url: &str) -> Result<ureq::Body, String> {
        self.require_network()?;
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let agent = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .timeout_connect(Some(Duration::from_secs(20)))
            // A mirror may fetch a whole file before it answers.
            .timeout_per_read(Some(Duration::from_secs(300)))
            .build()
            .new_agent();
        match agent.get(url).call() {
            Ok(response) => Ok(response.into_body()),
            Err(ureq::Error::StatusCode(status @ (401 | 403 | 404))) => {
                Err(format!("it does not exist or is not public (HTTP {status})"))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    pub(crate) fn look_up<T: DeserializeOwned>(&self, name: &str, url_path: &str) -> Result<T, Error> {
        let url = format!("{}/{url_path}", self.endpoint);
        self.get(&url)
            .and_then(|mut body| body.read_to_vec().map_err(|error| error.to_string()))
            .and_then(|json| serde_json::from_slice(&json).map_err(|_| "the answer is not the hub's".into()))
            .map_err(|cause| Error::Lookup { name: name.into(), url, cause })
    }

    /// The commit that a branch or tag points to.
    pub(crate) fn remote_commit(&self, name: &str, revision: &str) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Info {
            sha: String,
        }
        let Info { sha } = self.look_up(name, &format!("api/models/{name}/revision/{revision}"))?;
        if names::is_commit(&sha) { Ok(sha) } else { Err(Error::BadRevision(sha)) }
    }

    /// Every file of a commit.
    pub(crate) fn remote_files(&self, name: &str, commit: &str) -> Result<Vec<Expected>, Error> {
        #[derive(Deserialize)]
        struct Entry {
            path: String,
            size: u64,
            oid: String,
            lfs: Option<Large>,
        }
        #[derive(Deserialize)]
        struct Large {
            oid: String,
        }
        let entries: Vec<Entry> =
            self.look_up(name, &format!("api/models/{name}/tree/{commit}?recursive=true"))?;
        let expected = |Entry { path, size, oid, lfs }| {
            let checksum = lfs.map_or(Checksum::GitBlob(oid), |large| Checksum::Sha256(large.oid));
            Expected { path, size, checksum }
        };
        Ok(entries.into_iter().map(expected).collect())
    }

    /// Downloads one file and checks it. The error is the cause, in words.
    pub(crate) fn download(
        &self,
        url: &str,
        file: &Expected,
        to: &Path,
        progress: Progress,
    ) -> Result<(), String> {
        let mut body = self.get(url)?.into_reader().take(file.size.saturating_add(1));
        let cannot_write = |error| format!("cannot write {} ({error})", to.display());
        let mut out = File::create(to).map_err(cannot_write)?;
        let (mut buffer, mut done) = (vec![0; 1 << 18], 0);
        loop {
            let count =
                body.read(&mut buffer).map_err(|error| format!("{} broke off ({error})", file.path))?;
            if count == 0 {
                break;
            }
            out.write_all(&buffer[..count]).map_err(cannot_write)?;
            done += count as u64;
            progress(&file.path, done, Some(file.size));
        }
        out.sync_all().map_err(cannot_write)?;
        if file.matches(to, read_sha256) {
            Ok(())
        } else {
            Err(format!("{} arrived with a wrong checksum", file.path))
        }
    }
}
