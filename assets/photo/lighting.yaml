# A style lights the scene with a room (one of Blender's HDRIs) and one lamp. Pairs are ranges.
# lamp_share: of the light on the page. softness: the lamp's radius over its distance.
# Kelvins are what is left after the camera's white balance, 6500 being neutral.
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
# level: the paper's linear brightness in the photo. grain: multiplies the sensor's noise.
lights:
  normal: {level: [0.56, 0.82], grain: 1}
  dim: {level: [0.25, 0.45], grain: 1.7}
  overexposed: {level: [1.0, 1.3], grain: 0.7}
  coloured: {level: [0.4, 0.68], grain: 1.3}
  flash: {level: [0.56, 0.8], grain: 1.2}
