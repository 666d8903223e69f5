//! The page: the report's, with the workbench's own styles and modules.

use whyclust_report::App;

macro_rules! web {
    ($($file:literal),+) => { [$(include_str!(concat!("../web/", $file))),+] };
}

pub(crate) fn page() -> App {
    // Each module comes after those that it imports.
    let modules = web![
        "js/repeats.js",
        "js/messages.js",
        "js/server.js",
        "js/dialogs.js",
        "js/edits.js",
        "js/round.js",
        "js/menus.js",
        "js/tools.js",
        "js/selection.js",
        "js/framing.js",
        "js/way.js",
        "js/controls.js",
        "js/setup.js",
        "js/fit.js",
        "js/home.js",
        "js/picker.js",
        "js/agreement.js",
        "js/coding.js",
        "js/answers.js",
        "js/checked.js",
        "js/check.js",
        "js/pool.js",
        "js/uncoded.js",
        "js/trying.js",
        "js/history.js",
        "js/wave.js",
        "js/files.js",
        "js/assist.js",
        "js/app.js"
    ];
    App::new(&web!["workbench.css", "framing.css"], &modules)
}

#[test]
fn no_two_modules_declare_one_name() {
    let html = page().html;
    let (_, script) = html.split_once("<script type=\"module\">").unwrap();
    let mut names = std::collections::BTreeSet::new();
    for line in script.lines() {
        let keywords = ["const ", "let ", "class ", "function ", "async function "];
        let Some(declared) = keywords.iter().find_map(|keyword| line.strip_prefix(keyword)) else { continue };
        let name = declared.split([' ', '(', ';']).next().unwrap();
        assert!(name.starts_with(['{', '[']) || names.insert(name), "{name}");
    }
    assert!(names.contains("frameView"));
}
