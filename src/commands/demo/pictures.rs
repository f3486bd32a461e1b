//! Pictures for the demo: hills under a sky, drawn from a number.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::commands::gateway::Photo;

const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;

type Colour = [f32; 3];

/// The top of the sky, the horizon, and the nearest hill.
const PALETTES: [[Colour; 3]; 5] = [
    [[58., 64., 130.], [255., 178., 128.], [38., 28., 66.]],
    [[70., 150., 220.], [220., 240., 250.], [28., 88., 66.]],
    [[236., 140., 110.], [255., 226., 170.], [120., 52., 44.]],
    [[14., 24., 60.], [90., 130., 180.], [8., 14., 32.]],
    [[120., 190., 196.], [250., 240., 210.], [24., 70., 96.]],
];

pub(super) async fn of_album(album: u64, size: u64) -> anyhow::Result<Vec<Photo>> {
    let photo = move |index| Ok(Photo { name: format!("hills-{index}.png"), bytes: draw(16 * album + index)? });
    tokio::task::spawn_blocking(move || (1..=size).map(photo).collect()).await?
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * share.clamp(0., 1.))
}

fn draw(number: u64) -> Result<Vec<u8>, png::EncodingError> {
    let mut chance = StdRng::seed_from_u64(number);
    let [zenith, horizon, ground] = PALETTES[number as usize % PALETTES.len()];
    let (width, height) = (WIDTH as f32, HEIGHT as f32);
    let sun = (width * chance.random_range(0.2..0.8), height * chance.random_range(0.15..0.4));
    let hills = [0.5, 0.62, 0.74, 0.87].map(|level: f32| {
        let phases: [f32; 2] = chance.random();
        let wave = |x: f32| 0.06 * (5. * x + TAU * phases[0]).sin() + 0.02 * (13. * x + TAU * phases[1]).sin();
        (
            mix(horizon, ground, 2. * level - 0.75),
            Vec::from_iter((0..WIDTH).map(|x| height * (level + wave(x as f32 / width)))),
        )
    });
    let pixel = |(x, y): (usize, f32)| {
        let sky =
            mix(mix(zenith, horizon, 1.7 * y / height), [255., 250., 230.], 36. - (x as f32 - sun.0).hypot(y - sun.1));
        hills
            .iter()
            .fold(sky, |behind, (colour, ridge)| mix(behind, *colour, y - ridge[x]))
            .map(|channel| channel as u8)
    };
    let pixels =
        Vec::from_iter((0..HEIGHT).flat_map(|y| (0..WIDTH as usize).map(move |x| (x, y as f32))).flat_map(pixel));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}
