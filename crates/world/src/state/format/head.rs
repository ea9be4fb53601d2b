use super::{DecodeError, Envelope, Reader, Version, Writer};
use crate::state::objects::SavedObject;
use crate::state::update::Legend;
use tilewright_grid::ChunkPos;
use tilewright_liquid::{Activity, LiquidGrid};

/// The most bytes of a game's own data.
pub(in crate::state) const MAX_DATA: usize = 1 << 24;

/// All of a save but its chunks.
pub(in crate::state) struct Head {
    pub(in crate::state) version: Version,
    /// One for each version of the map that it was saved with, oldest first.
    pub(in crate::state) legends: Vec<Legend>,
    /// A sum over the positions of the saved chunks, which shows if one goes missing.
    pub(in crate::state) roll: u64,
    pub(in crate::state) endless: Option<Endless>,
    /// The digest of the base round the liquid, which shows whether that may rest as it did.
    /// Version 1 has none.
    pub(in crate::state) liquid_bed: Option<u64>,
    pub(in crate::state) activity: Activity,
    pub(in crate::state) data: Vec<u8>,
    pub(in crate::state) objects: Vec<SavedObject>,
}

/// What only the save of an endless world has.
#[derive(Clone)]
pub(in crate::state) struct Endless {
    pub(in crate::state) seed: u64,
    pub(in crate::state) digest: u64,
    /// Row by row. Liquid resumes exactly only with the same frontier.
    pub(in crate::state) loaded: Vec<ChunkPos>,
}

impl Head {
    /// Takes up the liquid's work where the save left it. `liquid_bed` is today's.
    pub(in crate::state) fn resume_liquid(&self, liquid: &mut LiquidGrid, liquid_bed: u64) {
        liquid.resume(&self.activity);
        if self.liquid_bed.is_some_and(|saved| saved != liquid_bed) {
            liquid.wake_all();
        }
    }

    pub(in crate::state) fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::default();
        body.list(&self.legends, Writer::legend);
        body.word(self.liquid_bed.unwrap_or_default());
        body.word(self.roll);
        body.number(self.endless.is_some().into());
        if let Some(world) = &self.endless {
            body.word(world.seed);
            body.word(world.digest);
            body.list(world.loaded.iter().copied(), Writer::chunk);
        }
        body.activity(&self.activity);
        body.bytes(&self.data);
        body.ending(&self.objects, &self.activity);
        Envelope::HEAD.seal(&body.0)
    }

    pub(in crate::state) fn from_bytes(bytes: &[u8]) -> Result<Head, DecodeError> {
        let (version, body) = Envelope::HEAD.open(bytes)?;
        let (mut body, mut last) = (Reader::new(&body), None);
        let (legends, liquid_bed) = match version {
            Version::One => (vec![body.legend_of_version_1()?], None),
            Version::Two => (body.short_list(Reader::legend)?, Some(body.word()?)),
        };
        let roll = body.word()?;
        let endless = match body.flag()? {
            true => Some(Endless {
                seed: body.word()?,
                digest: body.word()?,
                loaded: body.list(|body| body.chunk_after(&mut last))?,
            }),
            false => None,
        };
        let (mut activity, data) = (body.activity()?, body.bytes()?.to_vec());
        let objects =
            if version == Version::One { Vec::new() } else { body.ending(&mut activity)? };
        body.end()?;
        Ok(Head { version, legends, roll, endless, liquid_bed, activity, data, objects })
    }
}
