//! Writing protocol buffer messages, a field at a time.

/// How a field's value is encoded.
#[derive(Clone, Copy)]
enum WireType {
    Varint = 0,
    LengthDelimited = 2,
    Fixed32 = 5,
}

/// The fields of a message so far. A repeated field is simply added several times.
#[derive(Default)]
pub(crate) struct Message {
    bytes: Vec<u8>,
}

impl Message {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn int(self, field: u64, value: i64) -> Self {
        self.tag(field, WireType::Varint).varint(value as u64)
    }

    pub fn float(self, field: u64, value: f32) -> Self {
        self.tag(field, WireType::Fixed32).raw(&value.to_le_bytes())
    }

    /// A field of bytes, or a string.
    pub fn bytes(self, field: u64, value: impl AsRef<[u8]>) -> Self {
        let value = value.as_ref();
        self.tag(field, WireType::LengthDelimited).varint(value.len() as u64).raw(value)
    }

    /// A repeated field of strings.
    pub fn strings(self, field: u64, values: &[&str]) -> Self {
        values.iter().fold(self, |message, value| message.bytes(field, value))
    }

    pub fn message(self, field: u64, value: Message) -> Self {
        self.bytes(field, value.bytes)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn tag(self, field: u64, wire_type: WireType) -> Self {
        self.varint(field << 3 | wire_type as u64)
    }

    /// Seven bits a byte, lowest first. The top bit says that more follow.
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
        self
    }

    fn raw(mut self, bytes: &[u8]) -> Self {
        self.bytes.extend_from_slice(bytes);
        self
    }
}
