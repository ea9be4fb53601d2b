use super::{DecodeError, Envelope, Reader, Shape, Writer};
use tilewright_grid::ChunkPos;
use tilewright_liquid::Activity;

/// The most bytes of a game's own data.
pub(in crate::state) const MAX_DATA: usize = 1 << 24;

/// All of a save but its chunks.
pub(in crate::state) struct Head {
    pub(in crate::state) shape: Shape,
    /// A sum over the positions of the saved chunks, which shows if one goes missing.
    pub(in crate::state) roll: u64,
    pub(in crate::state) world: Option<World>,
    pub(in crate::state) activity: Activity,
    pub(in crate::state) data: Vec<u8>,
}

/// What only the save of an endless world has.
pub(in crate::state) struct World {
    pub(in crate::state) seed: u64,
    pub(in crate::state) digest: u64,
    /// Row by row. Liquid resumes exactly only with the same frontier.
    pub(in crate::state) loaded: Vec<ChunkPos>,
}

impl Head {
    pub(in crate::state) fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::default();
        self.shape.write(&mut body);
        body.word(self.roll);
        body.number(self.world.is_some().into());
        if let Some(world) = &self.world {
            body.word(world.seed);
            body.word(world.digest);
            body.list(world.loaded.iter().copied(), Writer::chunk);
        }
        body.activity(&self.activity);
        body.bytes(&self.data);
        Envelope::HEAD.seal(&body.0)
    }

    pub(in crate::state) fn from_bytes(bytes: &[u8]) -> Result<Head, DecodeError> {
        let body = Envelope::HEAD.open(bytes)?;
        let (mut body, mut last) = (Reader::new(&body), None);
        let (shape, roll) = (Shape::read(&mut body)?, body.word()?);
        let world = match body.flag()? {
            true => Some(World {
                seed: body.word()?,
                digest: body.word()?,
                loaded: body.list(|body| body.chunk_after(&mut last))?,
            }),
            false => None,
        };
        let (activity, data) = (body.activity()?, body.bytes()?.to_vec());
        body.end()?;
        Ok(Head { shape, roll, world, activity, data })
    }
}
