//! The errors and notices that an evaluation reports.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    InvalidConfig,
    InvalidState,
    InvalidEvent,
    PatternDisabled,
    ShakeExpired,
}

impl Code {
    pub const ALL: [Self; 5] =
        [Self::InvalidConfig, Self::InvalidState, Self::InvalidEvent, Self::PatternDisabled, Self::ShakeExpired];

    pub fn name(self) -> &'static str {
        match self {
            Self::InvalidConfig => "invalid_config",
            Self::InvalidState => "invalid_state",
            Self::InvalidEvent => "invalid_event",
            Self::PatternDisabled => "pattern_disabled",
            Self::ShakeExpired => "shake_expired",
        }
    }

    /// Whether this issue makes the whole evaluation invalid.
    pub fn blocks(self) -> bool {
        !matches!(self, Self::PatternDisabled | Self::ShakeExpired)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Issue {
    pub code: &'static str,
    pub blocking: bool,
    /// Empty for an issue with the config or the state.
    pub event_id: String,
    pub message: String,
}

impl Issue {
    pub fn new(code: Code, event_id: &str, message: String) -> Self {
        Self { code: code.name(), blocking: code.blocks(), event_id: event_id.into(), message }
    }
}

/// Collects the faults of one input.
pub(super) struct Checks<'a> {
    code: Code,
    event_id: &'a str,
    pub issues: Vec<Issue>,
}

impl<'a> Checks<'a> {
    pub fn new(code: Code, event_id: &'a str) -> Self {
        Self { code, event_id, issues: Vec::new() }
    }

    pub fn require(&mut self, holds: bool, message: std::fmt::Arguments) {
        if !holds {
            self.issues.push(Issue::new(self.code, self.event_id, message.to_string()));
        }
    }

    pub fn zero_or_more(&mut self, field: &str, value: f64) {
        self.require(
            value.is_finite() && value >= 0.0,
            format_args!("{field} is {value}: make it a finite number, 0 or more"),
        );
    }

    pub fn above_zero(&mut self, field: &str, value: f64) {
        self.require(
            value.is_finite() && value > 0.0,
            format_args!("{field} is {value}: make it a finite number above 0"),
        );
    }
}
