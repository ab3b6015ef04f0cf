//! Choices of how to draw.

/// Ways of drawing that change nothing in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    /// Modern only.
    pub ghost: bool,
    /// A pattern for each piece, for those who cannot tell the colours apart.
    pub patterns: bool,
    pub boundary: bool,
    /// Whether cleared rows light up, which only makes sense while time runs.
    pub flash: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { ghost: true, patterns: false, boundary: false, flash: true }
    }
}
