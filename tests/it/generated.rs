//! The generated protobuf code is committed, so that a build needs no protobuf compiler. This keeps it current.

use std::{fs, path::Path};

const FILES: [&str; 6] = [
    "albumd/v1/admin_service.proto",
    "albumd/v1/album_service.proto",
    "albumd/v1/queue_service.proto",
    "albumd/v1/status_service.proto",
    "albumd/v1/work_service.proto",
    "albumd/relay/v1/relay.proto",
];

/// After a change to a `.proto` file, this test writes the new code and fails once.
#[test]
fn the_committed_code_is_what_the_proto_files_give() {
    let (proto, fresh) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("proto"), tempfile::tempdir().unwrap());
    let descriptors = protox::compile(FILES, [&proto]).unwrap();
    fs::write(fresh.path().join("descriptors.bin"), prost::Message::encode_to_vec(&descriptors)).unwrap();
    let mut config = tonic_prost_build::Config::new();
    let with_file_data =
        [".albumd.v1.ReadMediaResponse", ".albumd.v1.ReplyFile", ".albumd.relay.v1.ReadReplyFileResponse"];
    config.enable_type_names().bytes(with_file_data).btree_map(["."]);
    tonic_prost_build::configure().out_dir(fresh.path()).compile_fds_with_config(descriptors, config).unwrap();

    let mut stale = Vec::new();
    for file in fresh.path().read_dir().unwrap().map(Result::unwrap) {
        let (code, committed) = (fs::read(file.path()).unwrap(), proto.join("src/generated").join(file.file_name()));
        if fs::read(&committed).ok().as_ref() != Some(&code) {
            fs::write(&committed, code).unwrap();
            stale.push(file.file_name());
        }
    }
    assert!(stale.is_empty(), "{stale:?} were out of date and have been written again: commit them");
}
