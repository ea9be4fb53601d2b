//! Boxes that move through a map, and questions about its shapes.
