use jiff::civil::Date;
use jiff::fmt::strtime::BrokenDownTime;

pub enum WrittenDate {
    Day(Date),
    /// Such as the 31st of February.
    NoSuchDay,
    /// Such as 03/04/2026, which may be in March or in April.
    Unreadable,
}

impl WrittenDate {
    pub fn read(text: &str) -> Self {
        let text = text.trim().replace(['.', '/'], "-");
        let parts = |order| BrokenDownTime::parse(order, &text).ok().filter(|parts| parts.year() >= Some(1000));
        let readings: Vec<_> = ["%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y"].into_iter().filter_map(parts).collect();
        let mut days: Vec<_> = readings.iter().filter_map(|parts| parts.to_date().ok()).collect();
        days.dedup();
        match days[..] {
            [day] => Self::Day(day),
            [] if !readings.is_empty() => Self::NoSuchDay,
            _ => Self::Unreadable,
        }
    }
}
