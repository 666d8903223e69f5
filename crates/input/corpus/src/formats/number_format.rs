//! Number formats that make a code of a number, such as `00000` for a postcode.

/// A whole number as such a format shows it, or `None` if the format or the number is of another kind.
pub(crate) fn as_code(number: f64, format: &str) -> Option<String> {
    if format.len() > 255 || !format.contains("00") || !(0.0..1e15).contains(&number) || number.fract() != 0.0
    {
        return None;
    }
    // The format without its quotes and escapes, with `None` for each digit.
    let (mut places, mut chars) = (Vec::new(), format.chars());
    while let Some(c) = chars.next() {
        match c {
            ';' => break,
            '0' => places.push(None),
            '\\' => places.push(Some(chars.next()?)),
            '"' => places.extend(chars.by_ref().take_while(|&c| c != '"').map(Some)),
            '-' | ' ' | '(' | ')' | '+' | '/' => places.push(Some(c)),
            _ => return None,
        }
    }
    if places.iter().flatten().any(char::is_ascii_digit) {
        return None;
    }
    let width = places.iter().filter(|place| place.is_none()).count();
    let digits = format!("{:0width$}", number as u64);
    // The first place takes the digits for which there is none.
    let (mut surplus, mut digits) = (digits.len() - width, digits.chars());
    let mut code = String::new();
    for place in places {
        match place {
            Some(c) => code.push(c),
            None => code.extend(digits.by_ref().take(std::mem::take(&mut surplus) + 1)),
        }
    }
    (width > 0).then_some(code)
}
