//! Compiles the `.proto` files with protox, so that building needs no `protoc`.

use std::{env, error::Error, fs, path::PathBuf};

const FILES: [&str; 4] = [
    "albumd/v1/album_service.proto",
    "albumd/v1/queue_service.proto",
    "albumd/v1/work_service.proto",
    "albumd/relay/v1/relay.proto",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=albumd");
    let descriptors = protox::compile(FILES, ["."])?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("descriptors.bin"), prost::Message::encode_to_vec(&descriptors))?;

    let mut config = tonic_prost_build::Config::new();
    config.enable_type_names().bytes([".albumd.v1.ReadMediaResponse"]).btree_map(["."]);
    tonic_prost_build::configure().compile_fds_with_config(descriptors, config)?;
    Ok(())
}
