//! The templates of the parts.

use std::sync::LazyLock;

use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, escape_formatter};

macro_rules! parts {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../parts/", $name, ".xml")))),+] };
}

/// XML has no way to write the others.
fn is_allowed(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_formatter(|out, state, value| match value.as_str().filter(|_| !value.is_safe()) {
        Some(text) => {
            escape_formatter(out, state, &Value::from(text.replace(|character| !is_allowed(character), " ")))
        }
        None => escape_formatter(out, state, value),
    });
    let parts = parts![
        "chart",
        "content_types",
        "layout",
        "master",
        "presentation",
        "properties",
        "relationships",
        "settings",
        "shapes",
        "slide",
        "theme"
    ];
    for (name, source) in parts {
        environment.add_template(name, source).expect("the template is valid");
    }
    environment
});

/// The XML of a part.
pub(crate) fn render(template: &str, values: Value) -> Result<Vec<u8>, minijinja::Error> {
    let xml = TEMPLATES.get_template(template)?.render(values)?;
    Ok(format!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{}", xml.trim_start()).into())
}
