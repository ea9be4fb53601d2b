// The little of Box2D that the ball needs. Box2D 2.4 is C++, so physics.cpp wraps it for C.
#include <tilewright.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Physics Physics;

Physics *physics_create(TwVec2 ball, double radius, double speed);
void physics_destroy(Physics *physics);
// Replaces the body of a chunk.
void physics_set_chunk(Physics *physics, TwChunk chunk, const TwChain *chains, size_t count, const TwPoint *points);
// Takes one step, and returns where the ball is.
TwVec2 physics_step(Physics *physics, float seconds);

#ifdef __cplusplus
}
#endif
