//! Decides which chunks to load and evict, and stores their records.
