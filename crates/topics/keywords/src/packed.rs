//! A token in four bytes.

const STOP: u32 = 1;
const JOINED: u32 = 2;
const FLAG_BITS: u32 = 2;

/// A term's id, shifted left past the two flags of a [`Token`](crate::Token).
#[derive(Debug, Clone, Copy)]
pub(crate) struct PackedToken(u32);

impl PackedToken {
    pub fn new(term: u32, is_stop: bool, is_joined: bool) -> Self {
        Self(term << FLAG_BITS | (STOP * u32::from(is_stop)) | (JOINED * u32::from(is_joined)))
    }

    pub fn term(self) -> u32 {
        self.0 >> FLAG_BITS
    }

    pub fn is_stop(self) -> bool {
        self.0 & STOP != 0
    }

    pub fn is_joined(self) -> bool {
        self.0 & JOINED != 0
    }
}
