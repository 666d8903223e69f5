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

/// The order of the three numbers of a date.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

struct Date {
    year: u32,
    month: u32,
    day: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp {
    /// The numbers of the date, as they were written.
    numbers: [u32; 3],
    /// Dots separate them, which rules out that the month comes first.
    is_dotted: bool,
    hour: u32,
    minute: u32,
    pub second: Option<u32>,
}

fn digit(c: char) -> Option<u32> {
    ZEROS.iter().find_map(|zero| u32::from(c).checked_sub(*zero).filter(|&value| value < 10))
}

struct Number {
    value: u32,
    digits: usize,
}

/// A text cut into its numbers and the gaps around them.
struct Tokens {
    numbers: Vec<Number>,
    /// What stands before each number and after the last, in lower case and without spaces.
    gaps: Vec<String>,
}

impl Tokens {
    /// Gives `None` if a number has more than four digits.
    fn of(text: &str) -> Option<Self> {
        let mut numbers: Vec<Number> = Vec::new();
        let mut gaps = vec![String::new()];
        let mut in_number = false;
        for c in text.chars().filter(|&c| !is_direction_mark(c)) {
            let Some(value) = digit(c) else {
                gaps.last_mut()?.extend(c.to_lowercase().filter(|lower| !lower.is_whitespace()));
                in_number = false;
                continue;
            };
            if !in_number {
                numbers.push(Number { value: 0, digits: 0 });
                gaps.push(String::new());
                in_number = true;
            }
            let number = numbers.last_mut()?;
            if number.digits == 4 {
                return None;
            }
            number.value = number.value * 10 + value;
            number.digits += 1;
        }
        Some(Self { numbers, gaps })
    }

    /// Whether the three numbers from `start` on are separated like those of a date.
    fn is_date(&self, start: usize) -> bool {
        matches!(
            (self.gaps[start + 1].as_str(), self.gaps[start + 2].as_str()),
            ("/", "/") | (".", ".") | ("-", "-") | ("年", "月") | ("년", "월")
        )
    }

    /// Whether the numbers between `start` and `end` are written like an hour, minutes and perhaps seconds.
    fn is_time(&self, start: usize, end: usize) -> bool {
        (start + 1..end).all(|index| {
            matches!(self.gaps[index].as_str(), ":" | "." | "h") && self.numbers[index].digits == 2
        })
    }

    /// The letters of the gap before a number.
    fn word_before(&self, index: usize) -> String {
        self.gaps[index].replace(|c: char| !c.is_alphabetic(), "")
    }
}

impl Stamp {
    /// Reads a text that is a date and a time, in either order, and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let tokens = Tokens::of(text)?;
        let Tokens { numbers, gaps } = &tokens;
        // The date takes three numbers, and the time two or three.
        let time_length = numbers.len().checked_sub(3).filter(|length| (2..=3).contains(length))?;
        let time_comes_first = gaps[1] == ":";
        let date_start = if time_comes_first { time_length } else { 0 };
        let time_start = if time_comes_first { 0 } else { 3 };
        let time_end = time_start + time_length;

        let before_time = tokens.word_before(time_start);
        // A Chinese, Japanese or Korean date ends in the word for "day".
        let before_time = before_time.trim_start_matches(['日', '일']);
        let after_time = tokens.word_before(time_end);
        let is_in = |half: &[&str]| half.contains(&before_time) || half.contains(&after_time.as_str());
        let hour = match numbers[time_start].value {
            hour @ 1..12 if is_in(AFTER_NOON) => hour + 12,
            12 if is_in(BEFORE_NOON) => 0,
            hour => hour,
        };
        let minute = numbers[time_start + 1].value;
        let second = (time_length == 3).then(|| numbers[time_start + 2].value);

        let starts_well =
            gaps[0].is_empty() || (time_comes_first && (is_in(BEFORE_NOON) || is_in(AFTER_NOON)));
        let is_stamp = tokens.is_date(date_start)
            && tokens.is_time(time_start, time_end)
            && starts_well
            && gaps.iter().all(|gap| gap.chars().count() <= 15)
            && hour <= 24
            && minute < 60;
        is_stamp.then_some(Self {
            numbers: [0, 1, 2].map(|offset| numbers[date_start + offset].value),
            is_dotted: gaps[date_start + 1] == ".",
            hour: hour % 24,
            minute,
            second,
        })
    }

    /// The date, if its numbers can be in this order.
    fn date(&self, order: Order) -> Option<Date> {
        let [first, second, third] = self.numbers;
        let mut date = match order {
            Order::DayMonthYear => Date { day: first, month: second, year: third },
            Order::MonthDayYear => Date { month: first, day: second, year: third },
            Order::YearMonthDay => Date { year: first, month: second, day: third },
        };
        match date.year {
            0..100 => date.year += 2000,
            1990..2200 => {}
            // The Buddhist era, as in Thailand.
            2533..2743 => date.year -= 543,
            _ => return None,
        }
        ((1..=12).contains(&date.month) && (1..=31).contains(&date.day)).then_some(date)
    }

    /// The date and the time as text, in ISO 8601 if the order is known.
    pub fn written(&self, order: Option<Order>) -> String {
        let time = format!("{:02}:{:02}:{:02}", self.hour, self.minute, self.second.unwrap_or(0));
        if let Some(Date { year, month, day }) = order.and_then(|order| self.date(order)) {
            return format!("{year}-{month:02}-{day:02}T{time}");
        }
        let [first, second, third] = self.numbers;
        format!("{first:02}/{second:02}/{third:02} {time}")
    }
}

/// What a chat looks like when its dates are read in one order. The lesser is the more plausible.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Timeline {
    /// How often a date is earlier than the one before it.
    steps_back: usize,
    /// Roughly how many days the chat lasts.
    days: u32,
}

impl Timeline {
    /// Gives `None` if any date is invalid in this order.
    fn of(stamps: &[Stamp], order: Order) -> Option<Self> {
        let mut days = Vec::with_capacity(stamps.len());
        for stamp in stamps {
            let Date { year, month, day } = stamp.date(order)?;
            days.push((year * 12 + month) * 31 + day);
        }
        Some(Self {
            steps_back: days.windows(2).filter(|pair| pair[1] < pair[0]).count(),
            days: days.iter().max()? - days.iter().min()?,
        })
    }
}

/// The order in which all dates are valid and time runs forwards, if only one is plausible.
pub(crate) fn date_order(stamps: &[Stamp]) -> Option<Order> {
    let day_first = Timeline::of(stamps, Order::DayMonthYear);
    let month_first =
        if stamps.first()?.is_dotted { None } else { Timeline::of(stamps, Order::MonthDayYear) };
    let best_year_last = day_first.into_iter().chain(month_first).min();

    // Days mistaken for years spread a chat over decades.
    if let Some(year_first) = Timeline::of(stamps, Order::YearMonthDay)
        && best_year_last.is_none_or(|year_last| year_last.days > 20 * year_first.days + 700)
    {
        return Some(Order::YearMonthDay);
    }
    let order_matters = stamps.iter().any(|stamp| stamp.numbers[0] != stamp.numbers[1]);
    if let (Some(day_first), Some(month_first)) = (day_first, month_first)
        && day_first.steps_back == month_first.steps_back
        && order_matters
    {
        return None;
    }
    let best = best_year_last?;
    Some(if day_first == Some(best) { Order::DayMonthYear } else { Order::MonthDayYear })
}

/// The invisible characters that set the direction of writing.
pub(crate) fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
