//! Snapshots, deltas, saves and streaming.
