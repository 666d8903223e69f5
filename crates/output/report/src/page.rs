//! Putting the page together.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::Report;

macro_rules! web {
    ($($file:literal),+ $(,)?) => { [$(include_str!(concat!("../web/", $file))),+] };
}

const BODY: &str = include_str!("../web/body.html");
const LICENCES: &str = include_str!("../web/vendor/LICENSES.txt");
const STYLES: &[&str] = &web![
    "css/base.css",
    "css/explore.css",
    "css/findings.css",
    "css/map.css",
    "css/charts.css",
    "css/slide.css",
    "css/print.css"
];
/// Each comes after those that it uses.
const LIBRARIES: &[&str] = &web![
    "vendor/d3-dispatch.min.js",
    "vendor/d3-selection.min.js",
    "vendor/d3-drag.min.js",
    "vendor/d3-color.min.js",
    "vendor/d3-interpolate.min.js",
    "vendor/d3-timer.min.js",
    "vendor/d3-ease.min.js",
    "vendor/d3-transition.min.js",
    "vendor/d3-zoom.min.js",
];
/// Each comes after those that it imports.
const MODULES: &[&str] = &web![
    "js/dom.js",
    "js/format.js",
    "js/data.js",
    "js/route.js",
    "js/figures.js",
    "js/scope.js",
    "js/slice.js",
    "js/terms.js",
    "js/local.js",
    "js/layout.js",
    "js/widgets.js",
    "js/host.js",
    "js/picture.js",
    "js/slide.js",
    "js/formulas.js",
    "js/save.js",
    "js/clause.js",
    "js/labels.js",
    "js/map.js",
    "js/quotes.js",
    "js/statements.js",
    "js/findings.js",
    "js/shares.js",
    "js/overview.js",
    "js/topic.js",
    "js/sums.js",
    "js/text.js",
    "js/search.js",
    "js/tree.js",
    "js/table.js",
    "js/time.js",
    "js/groups.js",
    "js/costs.js",
    "js/ratings.js",
    "js/outcome.js",
    "js/changes.js",
    "js/filters.js",
    "js/frame.js",
    "js/main.js",
];
const OFFLINE: &[&str] = &web!["js/offline.js"];

/// The modules as one: they share a scope, so their imports and exports go.
fn link(modules: &[&str]) -> String {
    let mut linked = String::new();
    let mut in_import = false;
    for line in modules.iter().flat_map(|module| module.lines()) {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else {
            linked.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    linked
}

/// The files as one, with the line ends that a browser will see.
fn join(files: &[&str]) -> String {
    files.iter().flat_map(|file| file.lines()).flat_map(|line| [line, "\n"]).collect()
}

/// How a content security policy names an inline script or style.
fn hash(source: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source)))
}

/// The report's screens as a page that a server feeds.
#[derive(Debug, Clone)]
pub struct App {
    /// The page.
    pub html: String,
    /// Its content security policy, which lets it ask only its own server.
    pub policy: String,
}

impl App {
    /// Adds styles and modules, of which the last starts the page. They share one scope with the report's own.
    pub fn new(styles: &[&str], modules: &[&str]) -> Self {
        assemble("whyclust", styles, modules, "connect-src 'self'; ", "")
    }
}

/// The report as an HTML page. The same report gives the same bytes.
pub fn render(report: &Report) -> String {
    render_data(report)
}

/// The same for other data of a report's shape, such as the copy for sharing.
pub fn render_data(report: &impl Serialize) -> String {
    let _span = tracing::info_span!("render").entered();
    // Only a `<` can end a script element or change how the rest of it is read.
    let data = serde_json::to_string(report).expect("a report has no maps").replace('<', "\\u003c");
    let page = assemble("whyclust report", &[], OFFLINE, "", &data).html;
    let seal = seal(page.as_bytes());
    page + &seal
}

fn assemble(title: &str, styles: &[&str], modules: &[&str], allowed: &str, data: &str) -> App {
    let style = join(STYLES) + &join(styles);
    let libraries = join(LIBRARIES);
    let script = link(MODULES) + &link(modules);
    let policy = format!(
        "default-src 'none'; script-src {} {}; style-src {}; img-src data:; {allowed}base-uri 'none'; form-action 'none'; \
         require-trusted-types-for 'script'",
        hash(&libraries),
        hash(&script),
        hash(&style)
    );
    let html = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
{BODY}<script id="data" type="application/json">{data}</script>
<!--
{LICENCES}-->
<script>{libraries}</script>
<script type="module">{script}</script>
</body>
</html>
"#
    );
    App { html, policy }
}

/// A page's last line, which shows whether the rest has been changed.
fn seal(page: &[u8]) -> String {
    format!("<!-- {:x} -->\n", Sha256::digest(page))
}

/// Where a page comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// [`render`] made it as it is.
    Rendered,
    /// It is a report that may have been changed since.
    Changed,
    /// It is no report.
    Other,
}

/// Where a page comes from.
pub fn origin(page: &[u8]) -> Origin {
    let (body, last) = page.split_at(page.len().saturating_sub(seal(b"").len()));
    let head = String::from_utf8_lossy(&page[..page.len().min(2000)]);
    if last == seal(body).as_bytes() {
        Origin::Rendered
    } else if head.contains("<title>whyclust report</title>") {
        Origin::Changed
    } else {
        Origin::Other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn linking_drops_imports_and_exports() {
        let module =
            "import { a } from \"./a.js\";\r\nimport {\n  b,\n} from \"./b.js\";\nexport const c = a;\n";
        assert_eq!(link(&[module, "c();"]), "const c = a;\nc();\n");
    }

    #[test]
    fn text_cannot_leave_the_data_element() {
        let title = "</script><!--<script>{data} ${x} \u{2028}\0";
        let page = render(&Report { title: title.into(), ..Report::default() });
        let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once('<').unwrap().0;
        assert_eq!(serde_json::from_str::<serde_json::Value>(data).unwrap()["title"], title);
        assert_eq!(page.matches("</script").count(), 3);
    }
}
