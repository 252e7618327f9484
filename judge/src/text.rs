//! Reading small text files, however an editor saved them.

use crate::units::MB;
use anyhow::{Context, Result, ensure};
use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};
use std::fs;
use std::path::Path;

const MAX_SIZE: u64 = 16 * MB;

/// A file's text as a web form would receive it: no BOM, and LF line ends.
pub fn read(path: &Path) -> Result<String> {
    let bytes = || {
        let metadata = fs::metadata(path)?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(metadata.len() <= MAX_SIZE, "it is over {}MB", MAX_SIZE / MB);
        Ok(fs::read(path)?)
    };
    let bytes = bytes().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&bytes).replace("\r\n", "\n"))
}

fn decode(bytes: &[u8]) -> String {
    if let Some((encoding, bom)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(&bytes[bom..]).0.into();
    }
    // What encoding_rs calls EUC-KR is all of CP949. Windows-1252 reads any bytes.
    [UTF_8, EUC_KR]
        .iter()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
        .into()
}
