//! The optional end of a head or a delta: the changed objects, and then the hash of the liquid's
//! rules. Fields at the end that have their defaults are left out.

use super::{DecodeError, Reader, Writer};
use crate::state::objects::{HIDDEN, MOVED, ObjectKey, REMOVED, SHOWN, SavedObject, flags};
use tilewright_grid::Vec2;
use tilewright_liquid::Activity;
use tilewright_store::ObjectEdit;

impl Writer {
    pub(super) fn trailer(&mut self, objects: &[SavedObject], activity: &Activity) {
        if !objects.is_empty() || activity.rules != 0 {
            self.list(objects, Writer::object);
        }
        if activity.rules != 0 {
            self.word(activity.rules);
        }
    }

    fn object(&mut self, SavedObject { key, edit }: &SavedObject) {
        self.number(matches!(key, ObjectKey::Iid(_)).into());
        match key {
            ObjectKey::Id(id) => self.number((*id).into()),
            ObjectKey::Iid(iid) => self.text(iid),
        }
        self.number(flags(*edit).into());
        edit.position.iter().flat_map(|at| [at.x, at.y]).for_each(|part| self.word(part.to_bits()));
    }
}

impl Reader<'_> {
    pub(super) fn trailer(
        &mut self,
        activity: &mut Activity,
    ) -> Result<Vec<SavedObject>, DecodeError> {
        if self.rest().is_empty() {
            return Ok(Vec::new());
        }
        self.checked("the end, or a list of objects", |this| {
            let objects: Vec<_> = this.list(Reader::object)?;
            if !this.rest().is_empty() {
                activity.rules = this.word()?;
            }
            Ok((!objects.is_empty() || activity.rules != 0).then_some(objects))
        })
    }

    fn object(&mut self) -> Result<SavedObject, DecodeError> {
        let key =
            if self.flag()? { ObjectKey::Iid(self.text()?) } else { ObjectKey::Id(self.number()?) };
        let edit = self.checked("the changes to an object", |this| {
            let (stated, mut edit) = (this.number::<u8>()?, ObjectEdit::default());
            edit.is_removed = stated & REMOVED != 0;
            edit.visible = (stated & (HIDDEN | SHOWN) != 0).then_some(stated & SHOWN != 0);
            if stated & MOVED != 0 {
                edit.position =
                    Some(Vec2::new(f64::from_bits(this.word()?), f64::from_bits(this.word()?)));
            }
            Ok((flags(edit) == stated && edit.position.is_none_or(Vec2::fits_f32)).then_some(edit))
        })?;
        Ok(SavedObject { key, edit })
    }
}
