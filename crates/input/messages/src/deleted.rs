//! The headers with which mail programs mark an e-mail as deleted. They leave it in the file until that is compacted.

// Thunderbird's flags.
const EXPUNGED: u32 = 0x0008;
const DELETED_ON_SERVER: u32 = 0x0020_0000;
/// Evolution's flag.
const DELETED: u32 = 0x0002;

/// What Gmail's exports call the label of deleted mail.
const TRASH_LABELS: &[&str] =
    &["Trash", "Bin", "Papierkorb", "Corbeille", "Papelera", "Cestino", "Lixeira", "Prullenbak", "Kosz"];

pub(crate) fn is_deleted(mail: &mail_parser::Message) -> bool {
    // A program puts its own header first. A later one of the same name came with the e-mail.
    let header = |wanted: &str| {
        let first = mail.headers_raw().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        first.map_or("", |(_, value)| value.trim())
    };
    has_flag(header("X-Mozilla-Status"), EXPUNGED)
        || has_flag(header("X-Mozilla-Status2"), DELETED_ON_SERVER)
        || has_flag(evolution_flags(header("X-Evolution")), DELETED)
        || has_deleted_letter(header("X-Status"))
        || header("X-Gmail-Labels").split(',').any(|label| TRASH_LABELS.contains(&label.trim()))
}

fn has_flag(hexadecimal: &str, flag: u32) -> bool {
    u32::from_str_radix(hexadecimal, 16).is_ok_and(|flags| flags & flag != 0)
}

/// The `0012` of `0000002a-0012; flags=work`.
fn evolution_flags(value: &str) -> &str {
    value.split(['-', ';']).nth(1).unwrap_or_default()
}

/// Dovecot, Alpine and Mutt write letters for answered, deleted, flagged and draft. Others write words in this header.
fn has_deleted_letter(status: &str) -> bool {
    status.contains('D') && status.chars().all(|letter| "ADFT".contains(letter))
}
