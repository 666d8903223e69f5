//! How a workbook's cell looks.

use rust_xlsxwriter::Format;

use crate::cell::Mark;

/// Excel's limit on a format code.
const CODE_CHARS: usize = 255;

/// The look of a cell with this format code and mark, unless it is plain.
pub(crate) fn format(code: &str, mark: Option<Mark>) -> Option<Format> {
    let format = number_format(code);
    let fill = match mark {
        None => return format,
        Some(Mark::Higher) => 0xD6E8FA,
        Some(Mark::Lower) => 0xFCE0C8,
    };
    Some(format.unwrap_or_default().set_bold().set_background_color(fill))
}

fn number_format(code: &str) -> Option<Format> {
    // A code that Excel refuses would cost the whole workbook.
    if code.is_empty() || code.chars().count() > CODE_CHARS || code.contains(char::is_control) {
        return None;
    }
    Some(match code {
        // The standard's codes for the two formats that follow the reader's own locale.
        "mm-dd-yy" => Format::new().set_num_format_index(14),
        "m/d/yy h:mm" => Format::new().set_num_format_index(22),
        _ => Format::new().set_num_format(code),
    })
}

/// Roughly how many characters a number takes. In too narrow a column it would show as `####`.
pub(crate) fn width(number: f64, code: &str) -> usize {
    let code = code.split(';').next().unwrap_or_default();
    // The name of a day or a month is longer than its code.
    let spelt_out = 5 * (code.matches("dddd").count() + code.matches("mmmm").count());
    let digits = number.abs().max(1.0).log10() as usize + 1;
    let is_date_or_time = code.contains(['y', 'h']);
    let beyond_code = if is_date_or_time { 2 } else { digits.min(20) };
    code.chars().count() + spelt_out + beyond_code
}
