//! Number formats that make a code of a number, such as `00000` for a postcode.

/// One character of a format, without its quotes and escapes.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Digit,
    Literal(char),
}

/// A whole number as such a format shows it, or `None` if the format or the number is of another kind.
pub(crate) fn as_code(number: f64, format: &str) -> Option<String> {
    let is_whole = (0.0..1e15).contains(&number) && number.fract() == 0.0;
    if !is_whole || format.len() > 255 || !format.contains("00") {
        return None;
    }
    let places = places(format)?;
    let width = places.iter().filter(|&&place| place == Place::Digit).count();
    let has_literal_digit = places.iter().any(|place| matches!(place, Place::Literal('0'..='9')));
    if width == 0 || has_literal_digit {
        return None;
    }

    let digits = format!("{:0width$}", number as u64);
    // The first digit's place also takes the digits for which there is none.
    let mut surplus = digits.len() - width;
    let mut digits = digits.chars();
    let mut code = String::new();
    for place in places {
        match place {
            Place::Literal(c) => code.push(c),
            Place::Digit => {
                code.extend(digits.by_ref().take(1 + surplus));
                surplus = 0;
            }
        }
    }
    Some(code)
}

/// The places in a format's section for positive numbers, unless it has more than digits and literals.
fn places(format: &str) -> Option<Vec<Place>> {
    let mut places = Vec::new();
    let mut chars = format.chars();
    while let Some(c) = chars.next() {
        match c {
            ';' => break,
            '0' => places.push(Place::Digit),
            '\\' => places.push(Place::Literal(chars.next()?)),
            '"' => places.extend(chars.by_ref().take_while(|&c| c != '"').map(Place::Literal)),
            '-' | ' ' | '(' | ')' | '+' | '/' => places.push(Place::Literal(c)),
            _ => return None,
        }
    }
    Some(places)
}
