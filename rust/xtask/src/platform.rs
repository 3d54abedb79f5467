//! The platforms that the addon can hold a library for.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Android,
    Ios,
    Linux,
    MacOs,
    Web { threads: bool },
    Windows,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cpu {
    Arm32,
    Arm64,
    X86_64,
    /// Arm64 and x86-64 in one file.
    Universal,
    Wasm32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    pub system: System,
    pub cpu: Cpu,
    /// Godot's feature tags, as a key of the manifest.
    pub tags: &'static str,
    /// The library's path in `bin`.
    pub file: &'static str,
}

const fn platform(system: System, cpu: Cpu, tags: &'static str, file: &'static str) -> Platform {
    Platform { system, cpu, tags, file }
}

/// In the order of the manifest, where Godot uses the first line that matches.
pub const PLATFORMS: [Platform; 12] = [
    platform(System::Android, Cpu::X86_64, "android.x86_64", "libimpact.android.x86_64.so"),
    platform(System::Android, Cpu::Arm64, "android.arm64", "libimpact.android.arm64.so"),
    platform(System::Android, Cpu::Arm32, "android.arm32", "libimpact.android.arm32.so"),
    platform(System::Linux, Cpu::X86_64, "linux.x86_64", "libimpact.linux.x86_64.so"),
    platform(System::Linux, Cpu::Arm64, "linux.arm64", "libimpact.linux.arm64.so"),
    platform(System::Windows, Cpu::X86_64, "windows.x86_64", "impact.windows.x86_64.dll"),
    platform(System::MacOs, Cpu::Universal, "macos", "libimpact.macos.dylib"),
    platform(System::MacOs, Cpu::X86_64, "macos.x86_64", "libimpact.macos.x86_64.dylib"),
    platform(System::MacOs, Cpu::Arm64, "macos.arm64", "libimpact.macos.arm64.dylib"),
    platform(System::Ios, Cpu::Arm64, "ios.arm64", "impact.framework/impact"),
    platform(System::Web { threads: true }, Cpu::Wasm32, "web.threads.wasm32", "impact.threads.wasm"),
    platform(System::Web { threads: false }, Cpu::Wasm32, "web.nothreads.wasm32", "impact.wasm"),
];

impl Platform {
    pub fn of_rust_target(triple: &str) -> Option<Self> {
        let cpu = match triple.split('-').next()? {
            "armv7" => Cpu::Arm32,
            "aarch64" => Cpu::Arm64,
            "x86_64" => Cpu::X86_64,
            "wasm32" => Cpu::Wasm32,
            _ => return None,
        };
        // Android comes first, because its target names contain "linux" too.
        let systems = [
            ("android", System::Android),
            ("linux", System::Linux),
            ("windows", System::Windows),
            ("darwin", System::MacOs),
            ("ios", System::Ios),
            ("emscripten", System::Web { threads: false }),
        ];
        let (_, system) = systems.into_iter().find(|(word, _)| triple.contains(word))?;
        PLATFORMS.into_iter().find(|platform| (platform.system, platform.cpu) == (system, cpu))
    }

    /// Whether `package --all` builds this platform. The release workflow adds Android's other processors.
    pub fn is_cross_linked(self) -> bool {
        match self.system {
            System::Android => self.cpu == Cpu::Arm64,
            System::MacOs => self.cpu == Cpu::Universal,
            _ => true,
        }
    }

    /// What the manifest names in `bin`: the library, or for iOS the framework that holds it.
    pub fn entry(self) -> &'static str {
        self.file.split('/').next().unwrap_or(self.file)
    }

    /// The name that Cargo gives the library.
    pub fn cargo_file(self) -> &'static str {
        match self.system {
            System::Android | System::Linux => "libimpact.so",
            System::Ios | System::MacOs => "libimpact.dylib",
            System::Web { .. } => "impact.wasm",
            System::Windows => "impact.dll",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rust_target_finds_its_library() {
        let file = |triple| Platform::of_rust_target(triple).map(|platform| platform.file);
        assert_eq!(file("armv7-linux-androideabi"), Some("libimpact.android.arm32.so"));
        assert_eq!(file("aarch64-unknown-linux-gnu"), Some("libimpact.linux.arm64.so"));
        assert_eq!(file("x86_64-pc-windows-msvc"), Some("impact.windows.x86_64.dll"));
        assert_eq!(file("aarch64-apple-darwin"), Some("libimpact.macos.arm64.dylib"));
        assert_eq!(file("riscv64gc-unknown-linux-gnu"), None);
    }
}
