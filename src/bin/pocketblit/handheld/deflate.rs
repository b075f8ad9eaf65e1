//! A package's compression. libdeflate writes the same format as squashfs's usual zlib, a few
//! percent smaller.

use std::io;

use backhand::compression::{CompressionAction, Compressor, DefaultCompressor};
use backhand::{BackhandError, FilesystemCompressor, SuperBlock};
use libdeflater::CompressionLvl;

pub struct Smallest;

impl CompressionAction for Smallest {
    type Error = BackhandError;
    type Compressor = Compressor;
    type FilesystemCompressor = FilesystemCompressor;
    type SuperBlock = SuperBlock;

    fn compress(
        &self,
        block: &[u8],
        _: FilesystemCompressor,
        _: u32,
    ) -> Result<Vec<u8>, BackhandError> {
        let mut deflater = libdeflater::Compressor::new(CompressionLvl::best());
        let mut packed = vec![0; deflater.zlib_compress_bound(block.len())];
        let length = deflater.zlib_compress(block, &mut packed).map_err(io::Error::other)?;
        packed.truncate(length);
        Ok(packed)
    }

    fn decompress(
        &self,
        block: &[u8],
        out: &mut Vec<u8>,
        kind: Compressor,
    ) -> Result<(), BackhandError> {
        DefaultCompressor.decompress(block, out, kind)
    }
}
