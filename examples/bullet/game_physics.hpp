// Stands for a game's existing Bullet world.
#pragma once

#include <btBulletDynamicsCommon.h>

namespace example {

struct GamePhysics {
    GamePhysics() { world.setGravity({0, -9.81F, 0}); }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

// A fixed box of the game's own.
struct GameBox {
    GameBox(btDynamicsWorld& home, const btVector3& half_size_m, const btVector3& position_m)
        : world(home), shape(half_size_m) {
        body.setWorldTransform(btTransform(btQuaternion::getIdentity(), position_m));
        world.addRigidBody(&body);
    }
    ~GameBox() { world.removeRigidBody(&body); }
    GameBox(const GameBox&) = delete;
    GameBox& operator=(const GameBox&) = delete;

    btDynamicsWorld& world;
    btBoxShape shape;
    btRigidBody body{0, nullptr, &shape};
};

} // namespace example
