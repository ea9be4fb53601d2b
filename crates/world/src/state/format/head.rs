use super::{DecodeError, Envelope, Reader, Version, Writer};
use crate::state::objects::SavedObject;
use crate::state::update::Legend;
use tilewright_grid::ChunkPos;
use tilewright_liquid::{Activity, LiquidGrid};

/// The most bytes of a game's own data.
pub(in crate::state) const MAX_DATA: usize = 1 << 24;

/// Everything in a save except its chunks.
pub(in crate::state) struct Head {
    pub(in crate::state) version: Version,
    /// One legend for each version of the map that the save was made with, oldest first.
    pub(in crate::state) legends: Vec<Legend>,
    /// The sum of the hashed positions of the saved chunks, which shows if one goes missing.
    pub(in crate::state) position_sum: u64,
    pub(in crate::state) endless: Option<EndlessHead>,
    /// The digest of the base in and round the liquid. If an update changes that, the liquid must
    /// wake. Version 1 has none.
    pub(in crate::state) liquid_base_digest: Option<u64>,
    pub(in crate::state) activity: Activity,
    pub(in crate::state) data: Vec<u8>,
    pub(in crate::state) objects: Vec<SavedObject>,
}

/// What only the save of an endless world has.
#[derive(Clone)]
pub(in crate::state) struct EndlessHead {
    pub(in crate::state) seed: u64,
    pub(in crate::state) digest: u64,
    /// The chunks that were loaded, row by row. Liquid resumes exactly only if the same ones are
    /// loaded.
    pub(in crate::state) loaded: Vec<ChunkPos>,
}

impl Head {
    /// Restores which liquid was active. It wakes all liquid if today's `liquid_base_digest`
    /// differs from the saved one.
    pub(in crate::state) fn resume_liquid(&self, liquid: &mut LiquidGrid, liquid_base_digest: u64) {
        liquid.resume(&self.activity);
        if self.liquid_base_digest.is_some_and(|saved| saved != liquid_base_digest) {
            liquid.wake_all();
        }
    }

    pub(in crate::state) fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::default();
        body.list(&self.legends, Writer::legend);
        body.word(self.liquid_base_digest.unwrap_or_default());
        body.word(self.position_sum);
        body.number(self.endless.is_some().into());
        if let Some(world) = &self.endless {
            body.word(world.seed);
            body.word(world.digest);
            body.list(world.loaded.iter().copied(), Writer::chunk);
        }
        body.activity(&self.activity);
        body.bytes(&self.data);
        body.trailer(&self.objects, &self.activity);
        Envelope::HEAD.seal(&body.0)
    }

    pub(in crate::state) fn from_bytes(bytes: &[u8]) -> Result<Head, DecodeError> {
        let (version, body) = Envelope::HEAD.open(bytes)?;
        let (mut body, mut last) = (Reader::new(&body), None);
        let (legends, liquid_base_digest) = match version {
            Version::One => (vec![body.legend_of_version_1()?], None),
            Version::Two => (body.short_list(Reader::legend)?, Some(body.word()?)),
        };
        let position_sum = body.word()?;
        let endless = match body.flag()? {
            true => Some(EndlessHead {
                seed: body.word()?,
                digest: body.word()?,
                loaded: body.list(|body| body.chunk_after(&mut last))?,
            }),
            false => None,
        };
        let (mut activity, data) = (body.activity()?, body.bytes()?.to_vec());
        let objects =
            if version == Version::One { Vec::new() } else { body.trailer(&mut activity)? };
        body.end()?;
        Ok(Head {
            version,
            legends,
            position_sum,
            endless,
            liquid_base_digest,
            activity,
            data,
            objects,
        })
    }
}
