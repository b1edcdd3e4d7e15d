// How a car drives. Start from `handling_for`, which suits the values to the car.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/tyre.hpp>

namespace crumple {

enum class HandlingPreset : std::uint8_t { street, arcade, drift };
enum class DrivenWheels : std::uint8_t { front, rear, all };

struct Handling {
    struct Engine {
        float peak_torque_nm = 240;
        float boost = 1; // multiplies the torque, so that one file can liven up any car
        float idle_rpm = 800;
        float redline_rpm = 6500;
        // Shares of the peak, evenly spaced from idle to the redline.
        std::vector<float> torque_curve{0.55F, 0.76F, 0.9F, 0.98F, 1, 0.96F, 0.85F};
        float braking = 0.2F; // its drag at the redline, as a share of the peak torque
        bool operator==(const Engine&) const = default;
    } engine;

    struct Transmission {
        DrivenWheels driven = DrivenWheels::rear;
        std::vector<float> ratios{3.6F, 2.2F, 1.52F, 1.15F, 0.92F, 0.76F};
        float reverse_ratio = 3.4F;
        float final_drive = 3.7F;
        float shift_s = 0.22F;
        float front_torque_share = 0.4F; // with all wheels driven
        // Differentials: 0 is open, and above that limited-slip: the share of the torque that can cross over.
        float front_lock = 0;
        float rear_lock = 0.2F;
        float centre_lock = 0.4F;
        bool operator==(const Transmission&) const = default;
    } transmission;

    struct Brakes {
        float strength_g = 1.6F; // what they could do, given the grip
        float front_share = 0.7F;
        float handbrake_g = 0.8F;
        bool operator==(const Brakes&) const = default;
    } brakes;

    struct Steering {
        float lock_deg = 36;
        float full_input_g = 1; // at speed, full input asks for this much cornering; 0 always gives full lock
        float time_s = 0.25F;   // from straight to full input; 0 follows the input at once
        float ackermann = 1;    // 0 keeps the wheels parallel
        bool operator==(const Steering&) const = default;
    } steering;

    struct Suspension {
        float frequency_hz = 1.5F;
        float bump_damping = 0.32F; // shares of critical damping
        float rebound_damping = 0.5F;
        float bump_travel_m = 0.11F;
        float front_anti_roll = 0.45F; // as a share of the spring's stiffness
        float rear_anti_roll = 0.15F;
        // Raises the roll centre until tipping over takes this many times the tyres' grip; 0 leaves it alone.
        float rollover_margin = 1.35F;
        bool operator==(const Suspension&) const = default;
    } suspension;

    struct Tyres {
        Tyre tyre = stock_tyre(TyreKind::all_season);
        float front_grip = 1;
        float rear_grip = 1.08F;
        float sliding_grip = 1; // multiplies what is left past the peak
        bool operator==(const Tyres&) const = default;
    } tyres;

    struct Assists {
        bool abs = true;
        bool traction_control = true;
        float countersteer = 0.7F; // how far the front wheels turn into a slide by themselves
        float slide_limit_deg = 0; // while the driver steers or accelerates, slides are held to this; 0 is off
        bool operator==(const Assists&) const = default;
    } assists;

    struct Aero {
        float drag_area_m2 = 0.68F; // drag coefficient times frontal area
        float downforce_area_m2 = 0;
        bool operator==(const Aero&) const = default;
    } aero;

    bool operator==(const Handling&) const = default;
};

// Every car starts with its `street` set-up.
Handling handling_for(const CarModel& car, HandlingPreset preset = HandlingPreset::street);

// The car's set-up with the values of a TOML file laid over it. Part of crumple::formats.
Result<Handling> read_handling(const std::filesystem::path& toml_file, const CarModel& car);

} // namespace crumple
