// What sets one kind of scenery apart. SCENERY_ and the word of world.scenery is defined.
//
//   kWaterAbsorption   relative to the fog's density; red goes first
//   kWaterLevel        the color of open water on the level, and kWaterUp and kWaterDown what it gains either way
//   kWaterHalo         multiplies its glow toward the sun
//   kSunlight          just under the surface
//   kBounce            the share of the sunlight that comes back from below
//   kWaterFill         multiplies the scattered light on a body
//   kCaustics          their strength
#if defined(SCENERY_OPEN_SEA)
const vec3 kWaterAbsorption = vec3(1.5, 0.8, 0.6);
const vec3 kWaterLevel = vec3(0.001, 0.045, 0.21);
const vec3 kWaterUp = vec3(0.002, 0.17, 0.42);
const vec3 kWaterDown = vec3(-0.001, -0.04, -0.17);
const vec3 kWaterHalo = vec3(0.6, 0.6, 0.9);
const vec3 kSunlight = vec3(1.4, 1.32, 1.25);
const vec3 kWaterFill = vec3(0.65, 0.9, 1.15);
const float kBounce = 0.17;
const float kCaustics = 9.0;
const vec3 kSandColor = vec3(0.1, 0.14, 0.2);
#elif defined(SCENERY_ICE)
const vec3 kWaterAbsorption = vec3(1.1, 0.7, 0.62);
const vec3 kWaterLevel = vec3(0.001, 0.02, 0.052);
const vec3 kWaterUp = vec3(0.006, 0.11, 0.22);
const vec3 kWaterDown = vec3(-0.001, -0.015, -0.03);
const vec3 kWaterHalo = vec3(0.3, 0.14, 0.22);
const vec3 kSunlight = vec3(1.3, 1.5, 1.65);
const vec3 kWaterFill = vec3(0.25, 0.5, 0.7);
const float kBounce = 0.11;
const float kCaustics = 0.0;
const vec3 kSandColor = vec3(0.02, 0.032, 0.04);
#elif defined(SCENERY_TANK)
const vec3 kWaterAbsorption = vec3(0.0);
const vec3 kWaterLevel = vec3(0.02);
const vec3 kWaterUp = vec3(0.0);
const vec3 kWaterDown = vec3(0.0);
const vec3 kWaterHalo = vec3(0.0);
const vec3 kSunlight = vec3(0.72);
const vec3 kWaterFill = vec3(1.8, 1.2, 1.05);
const float kBounce = 0.2;
const float kCaustics = 0.0;
const vec3 kSandColor = vec3(0.6);
#else
const vec3 kWaterAbsorption = vec3(2.2, 0.85, 0.62);
const vec3 kWaterLevel = vec3(0.001, 0.085, 0.25);
const vec3 kWaterUp = vec3(0.004, 0.26, 0.4);
const vec3 kWaterDown = vec3(0.0, -0.045, -0.12);
const vec3 kWaterHalo = vec3(1.0);
const vec3 kSunlight = vec3(1.2, 1.16, 1.08);
const vec3 kWaterFill = vec3(1.0);
const float kBounce = 0.16;
const float kCaustics = 9.0;
const vec3 kSandColor = vec3(0.7, 0.57, 0.39);
#endif
