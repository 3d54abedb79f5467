//! An amount as text.

use std::fmt::Write;

/// Stands for the amount in a format.
pub const AMOUNT: &str = "{amount}";

const UNITS: [char; 4] = ['K', 'M', 'B', 'T'];

#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    pub decimals: u8,
    /// Whether amounts from 1,000 on are shortened, as in 1.2K, 12K and 3.4M.
    pub abbreviate: bool,
    pub separators: Separators,
}

/// The thousands separator and the decimal separator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Separators {
    #[default]
    None,
    /// The separators of the game's language. [`Notation::in_language`] replaces this with one of the values below.
    Language,
    CommaAndPoint,
    PointAndComma,
    SpaceAndComma,
}

/// The languages and regions that don't write 12,345.6. A region's entry comes before its language's.
const LANGUAGES: [(&str, Separators); 3] = [
    ("es_MX es_US es_419 de_CH", Separators::CommaAndPoint),
    ("pt_PT af be bg cs eo et fi fr hu hy ka kk lt lv nb nn no pl ru sk sq sv uk uz", Separators::SpaceAndComma),
    ("az bs ca da de el es eu gl hr id is it mk nl pt ro sl sr tr vi", Separators::PointAndComma),
];

impl Notation {
    /// Resolves [`Separators::Language`]. `locale` returns the game's locale, such as "pt_BR", and is called only then.
    pub fn in_language(self, locale: impl FnOnce() -> String) -> Self {
        if self.separators != Separators::Language {
            return self;
        }
        let locale = locale();
        let is_named =
            |name: &str| locale.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'));
        let found = LANGUAGES.iter().find(|(names, _)| names.split(' ').any(is_named));
        Self { separators: found.map_or(Separators::CommaAndPoint, |&(_, separators)| separators), ..self }
    }

    /// Appends `format` to `text`, with the amount in place of each [`AMOUNT`].
    pub fn fill(self, text: &mut String, format: &str, amount: f64) {
        for (index, words) in format.split(AMOUNT).enumerate() {
            if index > 0 {
                self.write(text, amount);
            }
            text.push_str(words);
        }
    }

    pub fn write(self, text: &mut String, amount: f64) {
        let start = text.len();
        self.write_plain(text, amount);
        let (between_thousands, before_decimals) = match self.separators {
            Separators::None | Separators::Language => return,
            Separators::CommaAndPoint => (',', "."),
            Separators::PointAndComma => ('.', ","),
            Separators::SpaceAndComma => (' ', ","),
        };
        let first = start + usize::from(text[start..].starts_with('-'));
        let digits = text[first..].bytes().take_while(u8::is_ascii_digit).count();
        if text[first + digits..].starts_with('.') {
            text.replace_range(first + digits..=first + digits, before_decimals);
        }
        (1..digits).rev().filter(|at| (digits - at) % 3 == 0).for_each(|at| text.insert(first + at, between_thousands));
    }

    /// Writes the amount with a decimal point and no thousands separators.
    fn write_plain(self, text: &mut String, amount: f64) {
        let rounded = round(amount, self.decimals);
        if self.abbreviate && rounded.abs() >= 1000.0 {
            let short = |units: f64| round(units, u8::from(units.abs() < 10.0));
            let mut choices = (1..).zip(UNITS).map(|(power, unit)| (short(amount / 1000_f64.powi(power)), unit));
            _ = match choices.find(|(units, _)| units.abs() < 1000.0) {
                Some((units, unit)) => write!(text, "{units}{unit}"),
                None => write!(text, "{amount:.1e}"),
            };
        } else if self.decimals == 0 || rounded.abs() > 1e15 {
            _ = write!(text, "{}", rounded as i64);
        } else {
            _ = write!(text, "{rounded:.*}", usize::from(self.decimals));
        }
    }
}

/// Rounds halves away from zero, and never returns -0.
fn round(amount: f64, decimals: u8) -> f64 {
    let steps = 10_f64.powi(decimals.into());
    (amount * steps).round() / steps + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(format: &str, amount: f64, decimals: u8, abbreviate: bool) -> String {
        let mut text = String::new();
        Notation { decimals, abbreviate, ..Notation::default() }.fill(&mut text, format, amount);
        text
    }

    #[test]
    fn large_amounts_are_shortened_across_each_boundary() {
        let amounts = [999.4, 999.5, 1234.0, -12_345.0, 9_960.0, 999_600.0, 3.44e6, 2e9, 5e12, 1.23e15];
        let wanted = ["999", "1K", "1.2K", "-12K", "10K", "1M", "3.4M", "2B", "5T", "1.2e15"];
        assert_eq!(amounts.map(|amount| text(AMOUNT, amount, 0, true)), wanted);
    }

    #[test]
    fn separators_follow_the_language() {
        let in_language = |(locale, amount, abbreviate): (&str, f64, bool)| {
            let (mut text, notation) =
                (String::new(), Notation { decimals: 1, abbreviate, separators: Separators::Language });
            notation.in_language(|| locale.into()).fill(&mut text, "1.{amount}", amount);
            text
        };
        let cases = [
            ("de", 12345.6, false),
            ("en_GB", -1_234_567.8, false),
            ("pt_PT", 123_456.0, false),
            ("es_MX", 999.0, false),
            ("de_AT", 1234.0, true),
            ("fil", 1000.0, false),
        ];
        assert_eq!(
            cases.map(in_language),
            ["1.12.345,6", "1.-1,234,567.8", "1.123 456,0", "1.999.0", "1.1,2K", "1.1,000.0"]
        );
    }

    #[test]
    fn decimals_and_words() {
        assert_eq!([2.5, -0.04, 7.0].map(|amount| text(AMOUNT, amount, 1, false)), ["2.5", "0.0", "7.0"]);
        assert_eq!(text("+{amount} XP {x} %d", 2.5, 0, false), "+3 XP {x} %d");
        assert_eq!(text("Miss", 3.0, 0, false), "Miss");
    }
}
