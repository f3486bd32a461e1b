#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| albumd_intake::fuzzing::providers(input));
