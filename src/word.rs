//! Enums that people spell as words.

pub(crate) trait Word: Copy + PartialEq + 'static {
    /// Every value with its spelling. Where a value has several, the first is the one written.
    const WORDS: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }

    fn from_word(word: impl AsRef<[u8]>) -> Option<Self> {
        let matches = |known: &str| known.as_bytes().eq_ignore_ascii_case(word.as_ref());
        Self::WORDS.iter().find(|(_, known)| matches(known)).map(|(value, _)| *value)
    }

    /// Every value once, in the order of [`WORDS`](Self::WORDS).
    fn values() -> impl Iterator<Item = Self> + Clone {
        Self::WORDS.iter().filter(|(value, word)| value.word() == *word).map(|(value, _)| *value)
    }

    fn words() -> impl Iterator<Item = &'static str> + Clone {
        Self::WORDS.iter().map(|(_, word)| *word)
    }
}

/// Implements [`Word`], and `Display` with the same spelling.
macro_rules! words {
    ($type:ty { $($value:ident => $word:literal),+ $(,)? }) => {
        impl $crate::word::Word for $type {
            const WORDS: &'static [(Self, &'static str)] = &[$((Self::$value, $word)),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::word::Word::word(*self))
            }
        }
    };
}
pub(crate) use words;

/// Implements `FromStr` for a [`Word`] that the library offers. Letter case makes no difference.
macro_rules! parsed_as {
    ($type:ty, $noun:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                <Self as $crate::word::Word>::from_word(word).ok_or_else(|| {
                    let known = <Self as $crate::word::Word>::words();
                    let fix = $crate::text::suggestion(word.as_bytes(), known);
                    let word = $crate::text::quoted(word);
                    Self::Err::invalid(format!("unknown {} {word}; {fix}", $noun))
                })
            }
        }
    };
}
pub(crate) use parsed_as;
