//! The pinned ONNX Runtime, as each system has it.

use std::env::consts::{ARCH, OS};

/// The ONNX Runtime release that is fetched. Later ones send telemetry by default.
pub const RUNTIME_VERSION: &str = "1.23.2";

/// The library's usual name on this system.
pub(crate) const LIBRARY: &str = if cfg!(windows) {
    "onnxruntime.dll"
} else if cfg!(target_os = "macos") {
    "libonnxruntime.dylib"
} else {
    "libonnxruntime.so"
};

/// One of Microsoft's wheels for Python 3.11.
pub(crate) struct Wheel {
    /// The platform tag.
    pub tag: &'static str,
    pub sha256: &'static str,
}

/// The wheel for this system.
pub(crate) fn wheel() -> Option<Wheel> {
    Some(match (OS, ARCH) {
        ("linux", "x86_64") => Wheel {
            tag: "manylinux_2_28_x86_64",
            sha256: "da44b99206e77734c5819aa2142c69e64f3b46edc3bd314f6a45a932defc0b3e",
        },
        ("linux", "aarch64") => Wheel {
            tag: "manylinux_2_28_aarch64",
            sha256: "bbfd2fca76c855317568c1b36a885ddea2272c13cb0e395002c402f2360429a6",
        },
        ("macos", "aarch64") => Wheel {
            tag: "macosx_13_0_arm64",
            sha256: "6f91d2c9b0965e86827a5ba01531d5b669770b01775b23199565d6c1f136616c",
        },
        ("macos", "x86_64") => Wheel {
            tag: "macosx_13_0_x86_64",
            sha256: "87d8b6eaf0fbeb6835a60a4265fde7a3b60157cf1b2764773ac47237b4d48612",
        },
        ("windows", "x86_64") => Wheel {
            tag: "win_amd64",
            sha256: "902c756d8b633ce0dedd889b7c08459433fbcf35e9c38d1c03ddc020f0648c6e",
        },
        _ => return None,
    })
}

/// The library's path in that wheel's package.
pub(crate) fn library_in_wheel() -> String {
    match OS {
        "windows" => format!("capi/{LIBRARY}"),
        "macos" => format!("capi/libonnxruntime.{RUNTIME_VERSION}.dylib"),
        _ => format!("capi/{LIBRARY}.{RUNTIME_VERSION}"),
    }
}
