//! The real widgets, driven as a user drives them.
