use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::*;

static CLIPS: LazyLock<Vec<Clip>> = LazyLock::new(|| render_all().unwrap());

fn all_files() -> impl Iterator<Item = (PathBuf, &'static [f32])> {
    CLIPS.iter().flat_map(Clip::files)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn decibels(ratio: f32) -> f32 {
    20.0 * ratio.log10()
}

#[test]
fn the_addon_holds_what_this_generates() {
    for (path, fresh) in all_files() {
        let advice = format!("{} is out of date: run `cargo xtask sounds`", path.display());
        let mut wav = hound::WavReader::open(&path).expect(&advice);
        let scale = full_scale(wav.spec().bits_per_sample);
        let stored: Vec<_> = wav.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / scale).collect();
        // Platforms round `sin` and `exp` differently, which can also move the cut in the tail.
        assert!(stored.len().abs_diff(fresh.len()) < sample_count(0.01), "{advice}");
        assert!(stored.iter().zip(fresh).all(|(old, new)| (old - new).abs() < 0.02), "{advice}");
    }
}

#[test]
fn the_folder_holds_no_other_files() {
    let expected: BTreeSet<_> = all_files().map(|(path, _)| path).collect();
    for file in files::list(&folder()) {
        let is_from_godot = file.extension().is_some_and(|kind| kind == "import");
        assert!(is_from_godot || expected.contains(&folder().join(&file)), "delete {}", file.display());
    }
}

#[test]
fn the_files_fit_the_size_limit() {
    let bytes: u64 = all_files().map(|(path, _)| path.metadata().unwrap().len()).sum();
    assert!(bytes <= 3_900_000, "{bytes} bytes");
}

#[test]
fn the_takes_of_a_sound_differ() {
    for clip in CLIPS.iter() {
        for (index, a) in clip.takes.iter().enumerate() {
            for b in &clip.takes[..index] {
                let correlation = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
                assert!(correlation.abs() < 0.4, "{}: {correlation}", clip.name);
            }
        }
    }
}

#[test]
fn a_small_speaker_plays_a_good_share_of_each_file() {
    for (path, samples) in all_files() {
        let audible = filter::high_pass(samples, level::SMALL_SPEAKER_HZ);
        let share = dot(&audible, &audible) / dot(samples, samples);
        assert!(share > 0.15, "{}: {share}", path.display());
    }
}

#[test]
fn all_takes_and_chip_versions_of_a_sound_are_equally_loud() {
    for clip in CLIPS.iter() {
        let normal = CLIPS.iter().find(|other| other.name == clip.name.trim_start_matches("chip/")).unwrap();
        let target = level::loudness(&normal.takes[0]);
        for (path, samples) in clip.files() {
            assert!(decibels(level::loudness(samples) / target).abs() < 0.1, "{}", path.display());
        }
    }
}

#[test]
fn no_file_clips_or_clicks_or_has_a_dc_offset() {
    for (path, samples) in all_files() {
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(level::peak(samples) < level::MAX_PEAK + 0.001, "{}", path.display());
        assert_eq!([samples[0], samples[samples.len() - 1]], [0.0; 2], "{}", path.display());
        assert!(mean.abs() < 0.002, "{}: {mean}", path.display());
    }
}

#[test]
fn loudness_counts_the_middle_range_and_ignores_the_bass() {
    let sine = |hz: f32| {
        let wave = |index| (std::f32::consts::TAU * hz * index as f32 / RATE).sin();
        (0..sample_count(0.3)).map(wave).collect::<Vec<_>>()
    };
    assert!((decibels(level::loudness(&sine(2000.0))) + 3.0).abs() < 0.1);
    assert!(decibels(level::loudness(&sine(100.0))) < -30.0);
}
