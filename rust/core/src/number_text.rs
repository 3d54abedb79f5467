//! An amount as text.

use std::fmt::Write;

/// Stands for the amount in a format.
pub const AMOUNT: &str = "{amount}";

const UNITS: [char; 4] = ['K', 'M', 'B', 'T'];

#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    pub decimals: u8,
    /// From 1,000 on: 1.2K, 12K, 3.4M.
    pub abbreviate: bool,
}

impl Notation {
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

/// Halves go away from zero, and nothing comes to -0.
fn round(amount: f64, decimals: u8) -> f64 {
    let steps = 10_f64.powi(decimals.into());
    (amount * steps).round() / steps + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(format: &str, amount: f64, decimals: u8, abbreviate: bool) -> String {
        let mut text = String::new();
        Notation { decimals, abbreviate }.fill(&mut text, format, amount);
        text
    }

    #[test]
    fn large_amounts_are_shortened_across_each_boundary() {
        let amounts = [999.4, 999.5, 1234.0, -12_345.0, 9_960.0, 999_600.0, 3.44e6, 2e9, 5e12, 1.23e15];
        let wanted = ["999", "1K", "1.2K", "-12K", "10K", "1M", "3.4M", "2B", "5T", "1.2e15"];
        assert_eq!(amounts.map(|amount| text(AMOUNT, amount, 0, true)), wanted);
    }

    #[test]
    fn decimals_and_words() {
        assert_eq!([2.5, -0.04, 7.0].map(|amount| text(AMOUNT, amount, 1, false)), ["2.5", "0.0", "7.0"]);
        assert_eq!(text("+{amount} XP {x} %d", 2.5, 0, false), "+3 XP {x} %d");
        assert_eq!(text("Miss", 3.0, 0, false), "Miss");
    }
}
