#include "physics.h"

#include <box2d/box2d.h>
#include <map>
#include <vector>

struct Physics {
    b2World world{b2Vec2(0, 20)};
    b2Body *ball = nullptr;
    std::map<std::pair<int32_t, int32_t>, b2Body *> chunks;
};

static b2Vec2 to_box2d(TwPoint point) { return b2Vec2(point.x, point.y); }

Physics *physics_create(TwVec2 ball, double radius, double speed) {
    Physics *physics = new Physics;
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position.Set(ball.x, ball.y);
    body.linearVelocity.Set(speed, 0);
    body.angularVelocity = speed / radius;
    b2CircleShape circle;
    circle.m_radius = radius;
    physics->ball = physics->world.CreateBody(&body);
    physics->ball->CreateFixture(&circle, 1);
    return physics;
}

void physics_destroy(Physics *physics) { delete physics; }

void physics_set_chunk(Physics *physics, TwChunk chunk, const TwChain *chains, size_t count, const TwPoint *points) {
    b2Body *&body = physics->chunks[{chunk.x, chunk.y}];
    if (body) physics->world.DestroyBody(body);
    b2BodyDef place;
    place.position.Set(chunk.origin.x, chunk.origin.y);
    body = physics->world.CreateBody(&place);

    for (const TwChain *chain = chains; chain < chains + count; chain++) {
        std::vector<b2Vec2> corners;
        for (uint32_t i = 0; i < chain->point_count; i++) corners.push_back(to_box2d(points[chain->first_point + i]));
        b2ChainShape shape;
        if (chain->is_loop) {
            shape.CreateLoop(corners.data(), corners.size());
        } else {
            shape.CreateChain(corners.data(), corners.size(), to_box2d(chain->before), to_box2d(chain->after));
        }
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.isSensor = chain->material.is_trigger;
        fixture.friction = chain->material.has_friction ? chain->material.friction : 0.3;
        fixture.restitution = chain->material.bounciness;
        body->CreateFixture(&fixture);
    }
}

TwVec2 physics_step(Physics *physics, float seconds) {
    physics->world.Step(seconds, 8, 3);
    b2Vec2 ball = physics->ball->GetPosition();
    return TwVec2{ball.x, ball.y};
}
