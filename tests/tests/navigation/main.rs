//! Navigators and sight in a live map.

mod following;
mod side_view;
