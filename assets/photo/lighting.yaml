# A style lights the scene with a room (one of Blender's HDRIs) and one lamp. Pairs are ranges.
# lamp_share: of the light on the page. softness: the lamp's radius over its distance.
# Kelvins are what is left after the camera's white balance, 6500 being neutral.
# one_sided: the share of the room's light that comes from about where the lamp is.
styles:
  natural:
    rooms: [interior, courtyard, city, forest, sunrise]
    lamp_share: [0.45, 0.75]
    elevation_deg: [22, 55]
    distance_m: [0.9, 2.2]
    softness: [0.05, 0.4]
    lamp_kelvin: [5900, 7600]
    room_kelvin: [5600, 8500]
  studio:
    rooms: [studio, interior]
    lamp_share: [0.35, 0.6]
    elevation_deg: [45, 75]
    distance_m: [1.0, 2.0]
    softness: [0.15, 0.4]
    lamp_kelvin: [6100, 7000]
    room_kelvin: [6200, 7200]
  warm:
    rooms: [interior, night, sunset]
    lamp_share: [0.55, 0.8]
    elevation_deg: [30, 65]
    distance_m: [0.55, 1.4]
    softness: [0.03, 0.14]
    lamp_kelvin: [4200, 5700]
    room_kelvin: [4300, 6500]
  window:
    rooms: [interior, courtyard, city]
    lamp_share: [0.35, 0.6]
    elevation_deg: [18, 42]
    distance_m: [0.9, 2.0]
    softness: [0.12, 0.4]
    lamp_kelvin: [5800, 7400]
    room_kelvin: [5400, 8000]
    one_sided: [0.5, 0.9]
# level: the paper's linear brightness in the photo. grain: multiplies the sensor's noise.
# A light's other ranges replace the style's.
lights:
  normal: {level: [0.56, 0.82], grain: 1}
  dim: {level: [0.25, 0.45], grain: 1.7}
  overexposed: {level: [1.0, 1.3], grain: 0.7}
  coloured: {level: [0.4, 0.68], grain: 1.3}
  flash: {level: [0.56, 0.8], grain: 1.2}
  sun:
    level: [0.6, 1.0]
    grain: 0.8
    lamp_share: [0.62, 0.86]
    elevation_deg: [20, 55]
    distance_m: [3, 4]
    softness: [0.005, 0.012]
    lamp_kelvin: [5600, 6900]
    room_kelvin: [8000, 15000]
    one_sided: [0.4, 0.8]
  uneven:  # a coloured lamp just beside the page, and a plainer room
    level: [0.42, 0.75]
    grain: 1.3
    lamp_share: [0.4, 0.85]
    elevation_deg: [25, 50]
    distance_m: [0.28, 0.5]
    softness: [0.12, 0.35]
    one_sided: [0.3, 0.7]
