//! The date and time before a chat message, as a phone in any locale writes them.

/// The zeros of the digits in use: Latin, Arabic, Persian, Devanagari, Bengali, Thai, Burmese and full width.
const ZEROS: [u32; 8] = [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0x1040, 0xff10];
/// The halves of the day, in lower case and without dots or spaces.
#[rustfmt::skip]
const BEFORE_NOON: &[&str] = &[
    "am", "vorm", "morgens", "nachts", "上午", "凌晨", "清晨", "早上", "午前", "오전", "ص", "öö", "sa", "πμ", "fm", "pg",
    "damanhã", "damadrugada", "delamañana", "inthemorning",
];
#[rustfmt::skip]
const AFTER_NOON: &[&str] = &[
    "pm", "nachm", "mittags", "abends", "下午", "中午", "傍晚", "晚上", "午後", "오후", "م", "ös", "ch", "μμ", "em",
    "ptg", "datarde", "danoite", "delatarde", "delanoche", "intheafternoon", "intheevening", "atnight",
];

/// The places of the year, the month and the day among the three numbers of a date.
pub(crate) type Order = [usize; 3];
const DAY_FIRST: Order = [2, 1, 0];
const MONTH_FIRST: Order = [2, 0, 1];
const YEAR_FIRST: Order = [0, 1, 2];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp {
    /// The numbers of the date, as they were written.
    numbers: [u32; 3],
    is_dotted: bool,
    hour: u32,
    minute: u32,
    pub second: Option<u32>,
}

fn digit(c: char) -> Option<u32> {
    ZEROS.iter().find_map(|zero| u32::from(c).checked_sub(*zero).filter(|&value| value < 10))
}

impl Stamp {
    /// Reads a text that is a date and a time, in either order, and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        // Each number with its count of digits, and the visible text before each and after the last.
        let (mut numbers, mut gaps) = (Vec::<(u32, usize)>::new(), vec![String::new()]);
        let mut in_number = false;
        for c in text.chars().filter(|&c| !is_mark(c)) {
            match (digit(c), numbers.last_mut().filter(|_| in_number)) {
                (Some(_), Some((_, 4))) => return None,
                (Some(value), Some(last)) => *last = (last.0 * 10 + value, last.1 + 1),
                (Some(value), None) => {
                    numbers.push((value, 1));
                    gaps.push(String::new());
                }
                (None, _) => gaps.last_mut()?.extend(c.to_lowercase().filter(|c| !c.is_whitespace())),
            }
            in_number = digit(c).is_some();
        }
        let times = numbers.len().checked_sub(3).filter(|count| (2..=3).contains(count))?;
        let (date, time) = if gaps[1] == ":" { (times, 0) } else { (0, 3) };
        let is_date = matches!(
            (&*gaps[date + 1], &*gaps[date + 2]),
            ("/", "/") | (".", ".") | ("-", "-") | ("年", "月") | ("년", "월")
        );
        let is_time =
            (1..times).all(|at| matches!(&*gaps[time + at], ":" | "." | "h") && numbers[time + at].1 == 2);
        let bare = |gap: &String| gap.replace(|c: char| !c.is_alphabetic(), "");
        let [before, after] = [&gaps[time], &gaps[time + times]].map(bare);
        let is_in = |half: &[&str]| {
            half.iter().any(|word| before.trim_start_matches(['日', '일']) == *word || after == *word)
        };
        let hour = match numbers[time].0 {
            hour @ 1..12 if is_in(AFTER_NOON) => hour + 12,
            12 if is_in(BEFORE_NOON) => 0,
            hour => hour,
        };
        let (minute, second) = (numbers[time + 1].0, (times == 3).then(|| numbers[time + 2].0));
        let starts_well = gaps[0].is_empty() || (time == 0 && (is_in(BEFORE_NOON) || is_in(AFTER_NOON)));
        let is_short = gaps.iter().all(|gap| gap.chars().count() <= 15);
        let is_stamp = is_date && is_time && starts_well && is_short && hour <= 24 && minute < 60;
        let numbers = [0, 1, 2].map(|at| numbers[date + at].0);
        is_stamp.then_some(Self {
            numbers,
            is_dotted: gaps[date + 1] == ".",
            hour: hour % 24,
            minute,
            second,
        })
    }

    /// The year, the month and the day, if they can be in this order.
    fn date(&self, order: Order) -> Option<[u32; 3]> {
        let [year, month, day] = order.map(|at| self.numbers[at]);
        let year = match year {
            0..100 => year + 2000,
            1990..2200 => year,
            // The Buddhist era, as in Thailand.
            2533..2743 => year - 543,
            _ => return None,
        };
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some([year, month, day])
    }

    /// In ISO 8601 if the order is known.
    pub fn written(&self, order: Option<Order>) -> String {
        let time = format!("{:02}:{:02}:{:02}", self.hour, self.minute, self.second.unwrap_or(0));
        match (order.and_then(|order| self.date(order)), self.numbers) {
            (Some([year, month, day]), _) => format!("{year}-{month:02}-{day:02}T{time}"),
            (None, [first, second, third]) => format!("{first:02}/{second:02}/{third:02} {time}"),
        }
    }
}

/// The order in which all dates are valid and time runs forwards, if only one is plausible.
pub(crate) fn order(stamps: &[Stamp]) -> Option<Order> {
    // For each order that fits: how often the date goes back, and roughly how many days the chat lasts.
    let rate = |order: Order| {
        let day = |stamp: &Stamp| stamp.date(order).map(|[year, month, day]| (year * 12 + month) * 31 + day);
        let days: Vec<u32> = stamps.iter().map(day).collect::<Option<_>>()?;
        let backwards = days.windows(2).filter(|pair| pair[1] < pair[0]).count();
        Some((backwards, days.iter().max()? - days.iter().min()?))
    };
    let is_dotted = stamps.first()?.is_dotted;
    let (day_first, month_first) = (rate(DAY_FIRST), rate(MONTH_FIRST).filter(|_| !is_dotted));
    let year_last = day_first.into_iter().chain(month_first).min();
    // Days mistaken for years spread a chat over decades.
    if rate(YEAR_FIRST).is_some_and(|(_, span)| year_last.is_none_or(|(_, other)| other > 20 * span + 700)) {
        return Some(YEAR_FIRST);
    }
    let is_same = stamps.iter().all(|stamp| stamp.numbers[0] == stamp.numbers[1]);
    match (day_first, month_first) {
        (Some((a, _)), Some((b, _))) if a == b && !is_same => None,
        _ => year_last.map(|best| if Some(best) == day_first { DAY_FIRST } else { MONTH_FIRST }),
    }
}

/// The invisible characters that set the direction of writing.
pub(crate) fn is_mark(c: char) -> bool {
    matches!(c, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
